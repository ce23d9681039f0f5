import type { Renderer } from '../browser/types.ts';
import type { Client } from '../net/types.ts';
import type { Tools } from './run-task.ts';

/** This process's network and browser. The browser starts only if a page needs it. */
export function localTools(client: Client, browserPath: string | undefined): Omit<Tools, 'read'> & { close(): void } {
  let starting: Promise<Renderer> | undefined;
  let renderer: Renderer | undefined;
  const start = async (): Promise<Renderer> => {
    const { createRenderer } = await import('../browser/renderer.ts');
    renderer = createRenderer({ client, browserPath });
    return renderer;
  };
  return {
    client,
    scriptedOrigins: new Set(),
    renderer() {
      starting ??= start();
      return starting;
    },
    close() {
      renderer?.close();
      client.close();
    },
  };
}
