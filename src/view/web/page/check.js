// Uncovers the page in a browser that can run it. This is no module, so any browser reads it.

if (window.CSS && CSS.supports('color: color-mix(in srgb, red, red)') && 'Segmenter' in Intl) {
  document.documentElement.className = 'supported';
}
