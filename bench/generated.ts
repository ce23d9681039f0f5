// Pages for sites that are too large to store.

export const numbers = (count: number): number[] => Array.from({ length: count }, (_, i) => i);

export const times = (count: number, write: (index: number) => string): string => numbers(count).map(write).join('\n');

const menu = `<nav>${times(40, (i) => `<a href="#section-${i}">Раздел ${i}</a>`)}</nav>`;

/** About 6 KB: a menu, a byline, a picture and eight paragraphs. */
export function article(number: number, links: number[] = []): string {
  const text = times(
    8,
    (i) =>
      `<p>Городской совет обсудил проект ${number}, часть ${i}. Жители района высказались за ремонт дороги, а комиссия обещала ответить до конца месяца.</p>`,
  );
  const more = links.map((link) => `<a href="/${link}">Новость ${link}</a>`).join(' ');
  const head = `<meta charset="utf-8"><title>Новость ${number}</title><link rel="stylesheet" href="/site.css">`;
  const body = `<h1>Новость ${number}</h1><time>05.03.2024</time><img src="/${number}.png">${text}`;
  return `<!doctype html><html lang="ru">${head}${menu}<article>${body}</article><aside>${more}</aside>`;
}

const picture = Buffer.alloc(5000, '\x89PNG', 'latin1');

/** Articles `/0` to `/count-1`, each linking to the next ten of a tree. */
export function articleTree(count: number): (path: string) => string | Uint8Array | undefined {
  return (path) => {
    if (path.endsWith('.png')) return picture;
    if (path === '/site.css') return 'article { max-width: 50em }';
    const number = Number(path.slice(1));
    const children = numbers(10).map((place) => number * 10 + place + 1);
    return number < count
      ? article(
          number,
          children.filter((child) => child < count),
        )
      : undefined;
  };
}
