import { Parser } from 'htmlparser2';
import { Element } from './tree.ts';

/**
 * The quick parse, for text and links. It does not mend a page as a browser does (no implied `tbody`,
 * `html` or `body`), so a user's selectors run on the tree from `parse-exact.ts` instead.
 */
export function parseHtml(html: string): Element {
  const root = new Element('#document');
  let open = root;
  let latest = root;
  new Parser({
    onopentagname(name) {
      latest = new Element(name);
      open.append(latest);
      open = latest;
    },
    onattribute(name, value) {
      if (latest.attrs) latest.attrs.push(name, value);
      else latest.attrs = [name, value];
    },
    ontext(data) {
      open.appendText(data);
    },
    onclosetag() {
      open = open.parent ?? root;
    },
  }).end(html);
  return root;
}
