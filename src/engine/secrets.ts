// The administrator's secrets. `${secret:NAME}` stays a placeholder everywhere but in a request to its own site.
import { namesSite, originOf, siteOf } from '../frontier/urls.ts';
import { didYouMean } from '../messages/nearest.ts';
import { UserError } from '../messages/text.ts';
import type { Row } from './types.ts';

export interface Secret {
  name: string;
  site: string;
  /** Its site was given with `https://`, so it never travels in the clear. */
  needsTls?: boolean;
  value: string;
}

const placeholder = /\$\{\s*secret\s*:\s*([^}]*?)\s*\}/gi;
const masked = '***';

export const holdsSecret = (text: string): boolean => text.search(placeholder) >= 0;

export class Secrets {
  readonly #secrets: Secret[];
  /** What is hidden, each with a pattern for every way in which a site might echo it. */
  readonly #hidden = new Map<string, RegExp>();

  constructor(secrets: Secret[] = []) {
    this.#secrets = secrets;
    for (const { value } of secrets) this.hide(value);
  }

  /** Throws a `UserError` if the text names an unknown secret or, with `url`, one that may not go there. */
  reveal(text: string, url?: string): string {
    return text.replace(placeholder, (_, name: string) => {
      const secret = this.#named(name);
      if (url === undefined) return secret.value;
      const isInClear = secret.needsTls && !url.startsWith('https:');
      if (namesSite(secret.site, siteOf(url)) && !isInClear) return secret.value;
      const [own, site] = isInClear ? [`https://${secret.site}`, originOf(url)] : [secret.site, siteOf(url)];
      throw new UserError({
        en: `the secret "${name}" is for ${own}, so it is not sent to ${site}.`,
        ru: `секрет «${name}» предназначен для ${own} и не отправляется на ${site}.`,
      });
    });
  }

  revealHeaders(headers: Record<string, string>, url: string): Record<string, string> {
    return Object.fromEntries(Object.entries(headers).map(([name, value]) => [name, this.reveal(value, url)]));
  }

  /** Keeps this text out of rows and the log too. */
  hide(value: string): void {
    if (!this.#hidden.has(value)) this.#hidden.set(value, new RegExp([...value].map(spellingsOf).join(''), 'g'));
  }

  mask(text: string): string {
    let safe = text;
    for (const echo of this.#hidden.values()) safe = safe.replace(echo, masked);
    return safe;
  }

  maskRow(row: Row): Row {
    if (!this.#hidden.size) return row;
    const mask = <T>(value: T): T => {
      if (typeof value === 'string') return this.mask(value) as T;
      return value instanceof Uint8Array ? (this.#maskBytes(value) as T) : value;
    };
    const maskAll = <T extends object>(values: T): T =>
      Object.fromEntries(Object.entries(values).map(([name, value]) => [name, mask(value)])) as T;
    return { ...maskAll(row), columns: maskAll(row.columns), files: row.files && maskAll(row.files) };
  }

  #maskBytes(bytes: Uint8Array): Uint8Array {
    const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
    const text = buffer.toString('latin1');
    for (const echo of this.#hidden.values()) {
      for (const { 0: found, index } of text.matchAll(echo)) buffer.fill('*', index, index + found.length);
    }
    return buffer;
  }

  #named(name: string): Secret {
    const secret = this.#secrets.find((known) => known.name.toLowerCase() === name.toLowerCase());
    if (secret) return secret;
    const advice = didYouMean(
      name,
      this.#secrets.map((known) => known.name),
    );
    throw new UserError({
      en: `the file given with --secrets has no secret "${name}".${advice.en}`,
      ru: `в файле из флага --secrets нет секрета «${name}».${advice.ru}`,
    });
  }
}

/** A pattern for one character as it is, as UTF-8 bytes, or escaped for an address, HTML, JSON or Markdown. */
function spellingsOf(char: string): string {
  if (/[a-z\d]/i.test(char)) return char;
  const hex = (code: number, width: number): string => code.toString(16).padStart(width, '0');
  const anyCase = (text: string): string => text.replace(/[a-f]/g, (digit) => `[${digit}${digit.toUpperCase()}]`);
  const units = char.split('').map((unit) => hex(unit.charCodeAt(0), 4));
  const bytes = [...Buffer.from(char)].map((byte) => hex(byte, 2));
  const spellings = new Set([
    `\\\\?${units.map((unit) => `\\u${unit}`).join('')}`,
    units.map((unit) => `\\\\u${anyCase(unit)}`).join(''),
    bytes.map((byte) => `%(?:25)?${anyCase(byte)}`).join(''),
    `&#0*${char.codePointAt(0)};|&#x0*${anyCase(hex(char.codePointAt(0) ?? 0, 1))};`,
  ]);
  if (bytes.length > 1) spellings.add(bytes.map((byte) => `\\x${byte}`).join(''));
  if (/[&<>"']/.test(char)) spellings.add('&(?:amp|lt|gt|quot|apos);');
  if (char === ' ') spellings.add('\\+');
  return `(?:${[...spellings].reverse().join('|')})`;
}
