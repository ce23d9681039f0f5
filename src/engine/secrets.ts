// The administrator's secrets. `${secret:NAME}` stays a placeholder everywhere but in a request to its own site.
import { namesSite, siteOf } from '../frontier/urls.ts';
import { didYouMean } from '../messages/nearest.ts';
import { UserError } from '../messages/text.ts';
import type { Row } from './types.ts';

export interface Secret {
  name: string;
  site: string;
  value: string;
}

const placeholder = /\$\{\s*secret\s*:\s*([^}]*?)\s*\}/gi;
const masked = '***';

export const holdsSecret = (text: string): boolean => text.search(placeholder) >= 0;

export class Secrets {
  readonly #secrets: Secret[];
  /** Each way in which a site might echo a secret. */
  readonly #spellings = new Set<string>();

  constructor(secrets: Secret[] = []) {
    this.#secrets = secrets;
    for (const { value } of secrets) this.hide(value);
  }

  /** Throws a `UserError` if the text names an unknown secret or, with `site`, one of another site. */
  reveal(text: string, site?: string): string {
    return text.replace(placeholder, (_, name: string) => {
      const secret = this.#named(name);
      if (site === undefined || namesSite(secret.site, site)) return secret.value;
      throw new UserError({
        en: `the secret "${name}" is for ${secret.site}, so it is not sent to ${site}.`,
        ru: `секрет «${name}» предназначен для ${secret.site} и не отправляется на ${site}.`,
      });
    });
  }

  revealHeaders(headers: Record<string, string>, url: string): Record<string, string> {
    const site = siteOf(url);
    return Object.fromEntries(Object.entries(headers).map(([name, value]) => [name, this.reveal(value, site)]));
  }

  /** Keeps this text out of rows and the log too. */
  hide(value: string): void {
    const inHtml = value.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
    const spellings = [value, encodeURIComponent(value), JSON.stringify(value).slice(1, -1), inHtml];
    for (const spelling of spellings) this.#spellings.add(spelling);
  }

  mask(text: string): string {
    let safe = text;
    for (const spelling of this.#spellings) safe = safe.replaceAll(spelling, masked);
    return safe;
  }

  maskRow(row: Row): Row {
    if (!this.#spellings.size) return row;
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
    for (const spelling of this.#spellings) {
      const length = Buffer.byteLength(spelling);
      for (let at = buffer.indexOf(spelling); at >= 0; at = buffer.indexOf(spelling, at + length)) {
        buffer.fill('*', at, at + length);
      }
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
