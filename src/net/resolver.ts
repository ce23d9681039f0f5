/** A name's addresses. Rejects when it has none. */
export type Resolver = (name: string) => Promise<string[]>;

const rememberMs = 60_000;
/** Short, so that a retry asks again. */
const rememberFailureMs = 500;

export async function systemResolver(name: string): Promise<string[]> {
  const found = await process.getBuiltinModule('node:dns').promises.lookup(name, { all: true });
  return found.map(({ address }) => address);
}

/** The system looks up only a few names at a time, so connections to one site share an answer. */
export function remembering(resolver: Resolver): Resolver {
  const answers = new Map<string, Promise<string[]>>();
  return (name) => {
    let answer = answers.get(name);
    if (!answer) {
      answer = resolver(name);
      answers.set(name, answer);
      const forgetAfter = (ms: number) => (): void => void setTimeout(() => answers.delete(name), ms).unref();
      answer.then(forgetAfter(rememberMs), forgetAfter(rememberFailureMs));
    }
    return answer;
  };
}
