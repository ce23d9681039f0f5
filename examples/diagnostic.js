// Settles, on a real PolyAnalyst, what its manual leaves open. Register `node diagnostic.js`, type two or three
// URLs in the node, and run it twice. Each row's Expect column says what to look for.
//
// It does not use the SDK, which would tidy the very things that it must show and send as they are. So it is
// also the whole protocol in one file.
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

const description = `Shows what PolyAnalyst sends to a scraper, and how it reads the answers.
Показывает, что PolyAnalyst передаёт скраперу и как читает ответы.`;

const types = {
  Expect: '$cat_string',
  Boolean: '$bool',
  String: '$cat_string',
  Text: '$text',
  Number: '$num',
  Integer: '$num_int',
  Date: '$num_datetime',
  'String ID': '$cat',
  'Integer ID': '$id',
};
const features = {
  columns: Object.entries(types).map(([name, type]) => ({ name, type })),
  params: '[DEFAULT]\n# How long to wait for you to press Stop.\nwait_seconds = 0\n',
};

const base64 = (content) => Buffer.from(content).toString('base64');

function row(title, expected, { content = title, columns = {}, files = {} } = {}) {
  const url = `diagnostic:${title.replaceAll(' ', '-')}`;
  const filled = { Expect: expected, ...columns };
  return { url, docurl: url, title, mime: 'text/plain', content: base64(content), columns: filled, files };
}

// What the node sent

const secretName = /pass|pwd|secret|token|key|auth|cookie|credential|пароль|ключ|токен/i;
const plainProxyKey = /type|host|server|addr|port|url/i;

/** Hides logins and queries in addresses, and INI values other than plain numbers. Separators and names stay. */
function maskText(text, isIni) {
  const safe = text.replace(/(?<![^\s/,;])[^\s/,;]+@/g, '***@').replace(/([?&][^\s=&]+=)[^\s&,;]+/g, '$1***');
  if (!isIni) return safe;
  return safe.replace(/^.+$/gm, (line) => {
    const [, name = '', value = line] = /^([^\s=:][^=:]*[=:] *)(.*)/.exec(line) ?? [];
    return /^\[.*\]$/.test(line) || (/^\d{1,4}$/.test(value) && name && !secretName.test(name)) ? line : `${name}***`;
  });
}

function mask(value, key = '', inProxy = false) {
  if (Array.isArray(value)) return value.map((item) => mask(item, key, inProxy));
  if (value && typeof value === 'object') {
    return Object.fromEntries(
      Object.entries(value).map(([name, item]) => [name, mask(item, name, inProxy || key === 'proxy')]),
    );
  }
  if (value && (secretName.test(key) || (inProxy && !plainProxyKey.test(key)))) return '***';
  return typeof value === 'string' ? maskText(value, key === 'params') : value;
}

function receivedRows(config) {
  const home = process.env.USERPROFILE ?? process.env.HOME ?? '';
  const setting = {
    folder: process.cwd(),
    home,
    homeExists: existsSync(home),
    node: process.version,
    ...new Intl.DateTimeFormat().resolvedOptions(),
  };
  return [
    row('Configuration', 'How url separates addresses; the keys of proxy and no_proxy, if a proxy is set', {
      content: JSON.stringify(mask(config), null, 2),
    }),
    row('Process', 'Whether the service has a home folder, and its locale and zone', {
      content: JSON.stringify(setting, null, 2),
    }),
    row(`Run at ${new Date().toISOString()}`, 'After a second run, two such rows mean that the node keeps old rows'),
  ];
}

// What the node makes of our answers

function valueRows() {
  const values = { String: 'Ёж', Text: 'Two\nlines', 'String ID': 'A-7' };
  const dates = [
    '03/05/2024 06:46:00 PM',
    '05.03.2024 18:46:00',
    '2024-03-05 18:46:00',
    '2024-03-05T18:46:00',
    '2024-03-05T18:46:00+03:00',
    '05.03.2024',
  ];
  return [
    row('Each type', 'true, Ёж, two lines, 1234.5, -7, A-7, 42', {
      columns: { ...values, Boolean: true, Number: 1234.5, Integer: -7, 'Integer ID': 42 },
    }),
    row('Values as strings', 'true, 1234.5, -7, 42', {
      columns: { Boolean: 'true', Number: '1234.5', Integer: '-7', 'Integer ID': '42' },
    }),
    row('Values left out', 'Empty cells, not zeros'),
    row('Null values', 'Empty cells, not zeros', { columns: { Boolean: null, Number: null, Date: null } }),
    ...dates.map((date) =>
      row(`Date ${date}`, '5 March 2024, if the server reads this spelling', { columns: { Date: date } }),
    ),
  ];
}

function pdf(words) {
  const drawing = `BT /F 18 Tf 40 60 Td (${words}) Tj ET`;
  const objects = [
    '<</Type/Catalog/Pages 2 0 R>>',
    '<</Type/Pages/Kids[3 0 R]/Count 1>>',
    '<</Type/Page/Parent 2 0 R/MediaBox[0 0 300 120]/Contents 4 0 R/Resources<</Font<</F 5 0 R>>>>>>',
    `<</Length ${drawing.length}>>\nstream\n${drawing}\nendstream`,
    '<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>',
  ];
  let file = '%PDF-1.4\n';
  let places = '0000000000 65535 f \n';
  for (const [index, object] of objects.entries()) {
    places += `${String(file.length).padStart(10, '0')} 00000 n \n`;
    file += `${index + 1} 0 obj\n${object}\nendobj\n`;
  }
  return `${file}xref\n0 6\n${places}trailer\n<</Size 6/Root 1 0 R>>\nstartxref\n${file.length}\n%%EOF\n`;
}

function contentRows() {
  const word = 'Проверка';
  const wordIn1251 = '\xcf\xf0\xee\xe2\xe5\xf0\xea\xe0';
  const html = (head, body) => `<!doctype html><html><head>${head}</head><body><p>${body}</p></body></html>`;
  const redDot = 'R0lGODlhAQABAIAAAP8AAAAAACwAAAAAAQABAAACAkQBADs=';
  return [
    row('Plain text', word, { content: word }),
    row('Plain text with a BOM', word, { content: `\ufeff${word}` }),
    row('Markdown', `${word}, with its # sign`, { content: `# ${word}` }),
    row('HTML in UTF-8', word, { content: html('<meta charset="utf-8">', word) }),
    row('HTML with no charset', `${word}, if UTF-8 is assumed`, { content: html('', word) }),
    row('HTML in windows-1251', word, {
      content: Buffer.from(html('<meta charset="windows-1251">', wordIn1251), 'latin1'),
    }),
    row('PDF', 'Text from a PDF', { content: pdf('Text from a PDF') }),
    row('One space', 'A row with no text', { content: ' ' }),
    row('Files', 'Green words and a red square', {
      content: html('<link rel="stylesheet" href="style.css">', 'Green <img src="red.gif" width="40" height="40">'),
      files: { 'style.css': base64('p { color: green }'), 'red.gif': redDot },
    }),
  ];
}

async function run(config) {
  const inOutput = (name) => join(config.output_folder, name);
  const isStopped = () => existsSync(inOutput(config.stop_file || 'STOP'));
  let room = config.maximum_rows || Number.POSITIVE_INFINITY;

  function send(name, rows) {
    const docs = rows.slice(0, room);
    room -= docs.length;
    writeFileSync(inOutput(`${name}.lock`), '');
    writeFileSync(inOutput(`${name}.json`), JSON.stringify({ docs }));
    rmSync(inOutput(`${name}.lock`));
  }

  send('first', [...receivedRows(config), ...valueRows(), ...contentRows(), row('Replaced', 'Not this one')]);
  const waitMs = 1000 * Math.max(1, Number(/^wait_seconds *= *(\d+)/m.exec(config.params)?.[1] ?? 0));
  for (const endMs = Date.now() + waitMs; Date.now() < endMs && !isStopped(); ) await sleep(50);
  send('second', [
    row('Replaced', 'One such row: a later row replaces an earlier one'),
    row('Output folder', 'Without first.json, the node removes the files that it has read', {
      content: `${config.output_folder} holds: ${readdirSync(config.output_folder).join(', ')}`,
    }),
    ...(isStopped() ? [row('After the stop', 'If you see this, rows sent after a stop are kept')] : []),
  ]);
}

const [first, file] = process.argv.slice(2);
try {
  if (first === '--help' && file) writeFileSync(file, description);
  else if (first === '--features') writeFileSync(file, JSON.stringify(features));
  else if (!first || first === '--help') console.log(`${description}\n\nnode diagnostic.js [--help | --features] FILE`);
  else await run(JSON.parse(new TextDecoder().decode(readFileSync(first))));
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
