import { Parser } from 'htmlparser2';
import { Element } from './tree.ts';

/** XML for selectors. Read as HTML, it would lose its CDATA, the text of `<link>` and the ends of `<empty/>` tags. */
export function parseXml(xml: string): Element {
  const root = new Element('#document');
  let open = root;
  new Parser(
    {
      onopentag(name, attributes) {
        const element = new Element(name);
        element.attrs = Object.entries(attributes).flat();
        open.append(element);
        open = element;
      },
      ontext: (data) => open.appendText(data),
      onclosetag() {
        open = open.parent ?? root;
      },
    },
    { xmlMode: true, lowerCaseTags: true, lowerCaseAttributeNames: true },
  ).end(xml);
  return root;
}
