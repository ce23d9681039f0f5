import { Duplex, pipeline, Transform } from 'node:stream';

/**
 * A connection whose first response loses the header lines that browsers skip and node:http refuses: those with no
 * valid name, and a Content-Length that repeats or is no number. Spaces before a colon go too. Lengths that disagree
 * stay, and stay an error.
 */
export function withTidyHead(socket: Duplex, limitBytes: number): Duplex {
  let head: string | undefined = '';
  const readable = new Transform({
    transform(chunk: Buffer, _encoding, done): void {
      if (head === undefined) {
        done(null, chunk);
        return;
      }
      head += chunk.toString('latin1');
      const end = head.search(/\n\r?\n/) + 1;
      if (end || head.length > limitBytes) {
        this.push(tidy(head.slice(0, end)) + head.slice(end), 'latin1');
        head = undefined;
      }
      done();
    },
  });
  return Duplex.from({ readable: pipeline(socket, readable, () => {}), writable: socket });
}

function tidy(head: string): string {
  const [status = '', ...lines] = head.split(/(?<=\n)/).map((line) => line.replace(/^([^\s:]+)[ \t]+:/, '$1:'));
  const isLength = (line: string): boolean => /^content-length:/i.test(line);
  const others = lines.filter((line) => !isLength(line) && /^([\w!#$%&'*+.^`|~-]+:|[ \t])/.test(line));
  const values = lines.filter(isLength).flatMap((line) => line.split(/[:,]/).map((value) => value.trim()));
  const lengths = new Set(values.filter((value) => /^\d+$/.test(value)));
  return [status, ...others, ...[...lengths].map((length) => `Content-Length: ${length}\r\n`)].join('');
}
