import * as v from 'valibot';

/** Checks parsed JSON against a schema. The error names the first key that is wrong. */
export function parseShape<Schema extends v.GenericSchema>(schema: Schema, value: unknown): v.InferOutput<Schema> {
  const parsed = v.safeParse(schema, value);
  if (parsed.success) return parsed.output;
  const [issue] = parsed.issues;
  throw new Error(`${v.getDotPath(issue) ?? 'JSON'}: ${issue.message}`);
}
