// Rows with no web request: notes of support calls, one JSON object a line, from a file beside the scraper.
// The path is no parameter, since an analyst could then read any file on the server.
import { readFile } from 'node:fs/promises';
import { defineScraper } from 'polyscrape';

interface Call {
  id: string;
  subject: string;
  notes: string;
  at: string;
  solved: boolean;
}

defineScraper({
  description: 'Notes of support calls. Leave the URL box empty.',
  columns: { Called: 'datetime', Solved: 'boolean' },

  async start(run) {
    const file = await readFile(new URL('calls.jsonl', import.meta.url), 'utf8');
    for (const line of file.split('\n')) {
      if (!line.trim()) continue;
      const { id, subject, notes, at, solved }: Call = JSON.parse(line.trim());
      run.row({ docurl: `call:${id}`, title: subject, content: notes, columns: { Called: at, Solved: solved } });
    }
  },
}).main();
