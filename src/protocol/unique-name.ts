/** A file name that no other run takes, though several may share a folder. Names sort by time. */
export function uniqueName(): string {
  const time = new Date().toISOString().replace(/\D/g, '').slice(0, 14);
  return `polyscrape-${time}-${process.pid}-${Math.random().toString(36).slice(2, 8)}`;
}
