// Writes the protocol's schema as types, so that the page is checked against what the program sends.

import { readFileSync, writeFileSync } from 'node:fs';

const { $defs } = JSON.parse(readFileSync(new URL('../../docs/schema.json', import.meta.url)));

const named = (key) => key.replace(/^./, (first) => first.toUpperCase());
const union = (types) => `(${types.join(' | ')})`;

function array({ items, prefixItems, minItems, maxItems }) {
  const isTuple = minItems && minItems === maxItems;
  return isTuple ? `[${(prefixItems ?? Array(minItems).fill(items)).map(typeOf).join(', ')}]` : `${typeOf(items)}[]`;
}

function object({ properties, required = [] }) {
  const field = ([name, schema]) => `'${name}'${required.includes(name) ? '' : '?'}: ${typeOf(schema)}`;
  return `{ ${Object.entries(properties).map(field).join('; ')} }`;
}

/** A value has to meet each of a schema's keywords. */
function typeOf(schema) {
  if ('const' in Object(schema)) return JSON.stringify(schema.const);
  const simple = (type) => (type === 'array' ? array(schema) : type.replace('integer', 'number'));
  const parts = [
    schema.$ref && named(schema.$ref.split('/').at(-1)),
    schema.properties ? object(schema) : schema.type && union([schema.type].flat().map(simple)),
    ...[schema.oneOf, schema.anyOf].map((choices) => choices && union(choices.map(typeOf))),
    ...(schema.allOf ?? []).map(typeOf),
  ];
  return `(${parts.filter(Boolean).join(' & ') || 'unknown'})`;
}

const types = Object.entries($defs).map(([key, schema]) => `export type ${named(key)} = ${typeOf(schema)};\n`);
writeFileSync(new URL('node_modules/protocol.d.ts', import.meta.url), types.join(''));
