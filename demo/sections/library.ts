import { each, page, type Resource, type Section } from '../page.ts';

const documents = [
  { title: 'Annual report', year: 2023, file: 'report-2023.pdf', filename: 'Annual report 2023.pdf' },
  { title: 'Safety rules', year: 2024, file: 'safety.pdf', filename: 'Safety rules.pdf' },
  { title: 'Order 15', year: 2024, file: 'order-15.pdf', filename: 'Приказ 15.pdf' },
];

/** A valid one-page PDF that shows a line of ASCII. */
function pdf(line: string): Uint8Array {
  const drawing = `BT /F1 24 Tf 72 760 Td (${line}) Tj ET`;
  const objects = [
    '<< /Type /Catalog /Pages 2 0 R >>',
    '<< /Type /Pages /Kids [3 0 R] /Count 1 >>',
    '<< /Type /Page /Parent 2 0 R /MediaBox [0 0 595 842] /Contents 4 0 R /Resources << /Font << /F1 5 0 R >> >> >>',
    `<< /Length ${drawing.length} >>\nstream\n${drawing}\nendstream`,
    '<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>',
  ];
  let file = '%PDF-1.4\n';
  let index = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  for (const [i, object] of objects.entries()) {
    index += `${String(file.length).padStart(10, '0')} 00000 n \n`;
    file += `${i + 1} 0 obj\n${object}\nendobj\n`;
  }
  const trailer = `trailer\n<< /Size ${objects.length + 1} /Root 1 0 R >>\nstartxref\n${file.length}\n%%EOF\n`;
  return Buffer.from(file + index + trailer);
}

const shelf = each(
  documents,
  ({ title, year, file }) =>
    `<div class="card document"><h3><a href="/library/${file}">${title}</a></h3><p class="meta">Year: ${year}</p></div>`,
);

export const library: Section = {
  path: '/library/',
  name: 'Library',
  about: 'A shelf of PDF documents.',
  resources: () => [
    ['/library/', page('en', 'Library', `<h1>Library</h1>${shelf}`)],
    ...documents.map(({ title, file, filename }): [string, Resource] => [
      `/library/${file}`,
      { type: 'application/pdf', body: pdf(title), filename },
    ]),
  ],
};
