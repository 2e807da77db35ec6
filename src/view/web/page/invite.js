// The host's dialog with the links for a guest and for watchers.

import { request } from './connection.js';
import { dialog, open } from './dialogs.js';
import { element, onClick, typed, write } from './dom.js';
import { allows, on, paint } from './store.js';
import { emptySeats, hasRemote } from './words.js';

let wantsNetwork = false;

export function invite() {
  open('invite');
  write('copied', '');
  request({ command: 'invite', network: wantsNetwork, ref: 'invite' });
}

onClick('open-invite', invite);
onClick('invite-now', invite);
onClick('to-network', () => {
  wantsNetwork = true;
  invite();
});

on('invitation', (links) => {
  const { host, hostname } = new URL(links.guest);
  const isOpenToNetwork = !/^127\.|^\[::1]$/.test(hostname);
  typed('guest-link', HTMLInputElement).value = links.guest;
  typed('watch-link', HTMLInputElement).value = links.watch;
  typed('code', HTMLImageElement).src = `/invitation.svg${location.search}&for=${host}`;
  element('code').hidden = !isOpenToNetwork;
  element('to-network').hidden = isOpenToNetwork || wantsNetwork;
  const advice = wantsNetwork
    ? 'The program was started with --listen for it.'
    : 'For a phone, open them to the local network, which is not encrypted.';
  write('reach', isOpenToNetwork
    ? 'These links are open to the local network, and not encrypted.'
    : `These links work on this computer alone. ${advice}`);
});

on('guest_joined', () => dialog('invite').close());
// A computer on no network refuses, and its own links are still to be had.
on('notice', ({ ref }) => (wantsNetwork &&= ref !== 'invite'));

for (const id of ['guest-link', 'watch-link']) {
  onClick(`copy-${id}`, async () => {
    const link = typed(id, HTMLInputElement);
    link.select();
    // Browsers keep the newer call from pages that are neither encrypted nor local.
    const isCopied = await (navigator.clipboard?.writeText(link.value).then(() => true, () => false) ?? document.execCommand('copy'));
    write('copied', isCopied ? 'Copied.' : 'The link is selected; copy it from there.');
  });
}

paint((game) => {
  element('no-seat').hidden = hasRemote(game);
  element('invite-now').hidden = !(emptySeats(game).length && allows('invite') && allows('resign'));
});
