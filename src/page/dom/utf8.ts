// One character beyond Latin-1 makes a string, and every slice of it, twice as large and slower to search, hash and
// match. So a UTF-8 page is parsed with one character for each byte, and only the pieces that need it are decoded.

const HIGH_BYTE = /[\x80-\xff]/;

export const fromBytes = (bytes: string): string =>
  HIGH_BYTE.test(bytes) ? Buffer.from(bytes, 'latin1').toString() : bytes;

export const toBytes = (text: string): string => Buffer.from(text).toString('latin1');
