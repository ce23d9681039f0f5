import { UserError } from '../messages/text.ts';

/** The certificates in a `--ca` file, each as PEM. Windows exports them both as text and as DER. */
export function readCertificates(bytes: Buffer, fileName: string): string[] {
  const { X509Certificate } = process.getBuiltinModule('node:crypto');
  // Dropping zero bytes reads the UTF-16 that PowerShell writes.
  const text = bytes.toString('latin1').replaceAll('\0', '');
  const blocks = [...text.matchAll(/-----BEGIN CERTIFICATE-----([^-]+)-----END/g)];
  const certificates = blocks.length ? blocks.map(([, base64 = '']) => Buffer.from(base64, 'base64')) : [bytes];
  try {
    return certificates.map((der) => new X509Certificate(der).toString());
  } catch {
    throw new UserError({
      en: `--ca ${fileName} is not a certificate file. Export it as X.509 (.cer, .crt or .pem), not as .p7b or .pfx.`,
      ru: `--ca ${fileName}: это не файл сертификата. Экспортируйте его в формате X.509 (.cer, .crt или .pem), а не .p7b или .pfx.`,
    });
  }
}
