// The `content` parameter: what a row holds of its page, or of parts of it.
import type { Source } from '../engine/source.ts';
import type { Row } from '../engine/types.ts';
import { baseUrl } from '../html/links.ts';
import { fullText, lineText } from '../html/text.ts';
import type { Element, Node } from '../html/tree.ts';
import type { BuiltInValues } from './built-in.ts';

export type Content = Pick<Row, 'content' | 'mime' | 'files'>;

export type ContentMaker = (source: Source, parts?: Node[]) => Content;

interface Form {
  page(source: Source): Content;
  /** Parts are given as text unless the form says otherwise. */
  part?(element: Element, source: Source): string;
  /** Keeps a bare text, such as an attribute's value, from being read as markup. */
  escape?(text: string): string;
  wrap?(parts: string): Content;
}

export const plain = (content: string): Content => ({ content, mime: 'text/plain' });
const markdown = (content: string): Content => ({ content, mime: 'text/markdown' });
const html = (content: string): Content => ({ content, mime: 'text/html' });
const untouched = ({ body }: Source): Content => ({ content: body.bytes, mime: body.mime });

/** Each form's code loads only in the runs that ask for it. */
const forms: Record<BuiltInValues['content'], () => Promise<Form>> = {
  text: async () => ({ page: (source) => plain(source.mainText) }),
  fulltext: async () => ({ page: (source) => plain(fullText(source.root)) }),
  raw: async () => ({ page: untouched }),
  async markdown() {
    const { toMarkdown } = await import('../html/markdown.ts');
    const write = (element: Element, source: Source, keeps?: (node: Node) => boolean): string =>
      toMarkdown(element, { base: baseUrl(source.root, source.address), keeps });
    return { page: (source) => markdown(write(source.root, source, source.main.keeps)), part: write, wrap: markdown };
  },
  async html() {
    const { escapeText } = await import('entities/escape');
    const { outerHtml, utf8Html } = await import('../html/serialize.ts');
    return {
      page: (source) => html(utf8Html(source.text)),
      part: outerHtml,
      escape: escapeText,
      wrap: (parts) => html(utf8Html(parts)),
    };
  },
  async snapshot() {
    const { snapshot } = await import('../html/snapshot.ts');
    return {
      page(source) {
        const taken = snapshot(source.root, source.place);
        return { ...html(taken.html), files: taken.files };
      },
    };
  },
};

export async function contentMaker(name: BuiltInValues['content']): Promise<ContentMaker> {
  const { page, part = fullText, escape: asText = String, wrap = plain } = await forms[name]();
  return (source, parts) => {
    if (parts)
      return wrap(parts.map((node) => (node.isText ? asText(lineText(node)) : part(node, source))).join('\n\n'));
    const { kind, mime } = source.body;
    if (kind === 'document' || name === 'raw') return untouched(source);
    if (kind === 'xml' && (name === 'text' || name === 'fulltext')) return plain(fullText(source.root));
    return kind === 'html' ? page(source) : { content: source.text, mime };
  };
}
