import { generateKeyPairSync, sign, X509Certificate } from 'node:crypto';

/** One DER value of under 64 KB. */
function der(tag: number, ...parts: Buffer[]): Buffer {
  const body = Buffer.concat(parts);
  const size = body.length;
  const length = size < 128 ? [size] : size < 256 ? [0x81, size] : [0x82, size >> 8, size & 0xff];
  return Buffer.concat([Buffer.from([tag, ...length]), body]);
}

const sequence = (...parts: Buffer[]): Buffer => der(0x30, ...parts);
const objectId = (hex: string): Buffer => der(0x06, Buffer.from(hex, 'hex'));
const time = (digits: string): Buffer => der(0x17, Buffer.from(`${digits}Z`));

/** The least self-signed certificate (RFC 5280, 4.1) that TLS accepts. Node can read certificates but not make them. */
export function throwawayCertificate(): { key: string | Buffer; cert: string } {
  const { publicKey, privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
  const ecdsaWithSha256 = sequence(objectId('2a8648ce3d040302'));
  const name = sequence(der(0x31, sequence(objectId('550403'), der(0x0c, Buffer.from('polyscrape')))));
  const serial = der(0x02, Buffer.from([1]));
  const validity = sequence(time('200101000000'), time('491231000000'));
  const signed = sequence(
    serial,
    ecdsaWithSha256,
    name,
    validity,
    name,
    publicKey.export({ type: 'spki', format: 'der' }),
  );
  const signature = der(0x03, Buffer.from([0]), sign('sha256', signed, privateKey));
  return {
    key: privateKey.export({ type: 'pkcs8', format: 'pem' }),
    cert: new X509Certificate(sequence(signed, ecdsaWithSha256, signature)).toString(),
  };
}
