import { expect, test } from 'vitest';
import { baseUrlFault, isUnencrypted, keyFault, readHeaders, secretsOf, tidyBaseUrl } from './endpoint';

test.each(['', '/', '/v1', '/v1/', '/v1/messages '])('a pasted address loses the ending %j', (ending) => {
  expect(tidyBaseUrl(` https://gateway.test/claude${ending}`)).toBe('https://gateway.test/claude');
});

test.each(['localhost:8080', 'ftp://host.test', 'https://', 'https://me:pw@host.test', 'https://host.test?key=1'])(
  '%s is refused as a base URL',
  (baseUrl) => expect(baseUrlFault(baseUrl)).toBeDefined(),
);

test('a key is refused only for characters that no header can carry', () => {
  expect(keyFault('sk-test_09')).toBeUndefined();
  expect(keyFault('sk-test…')).toBeDefined();
});

test('plain HTTP is fine on loopback only', () => {
  expect(['http://localhost:8080', 'http://127.0.0.1', 'https://host.test'].some(isUnencrypted)).toBe(false);
  expect(isUnencrypted('http://127.0.0.1.host.test')).toBe(true);
});

test('headers are read one a line, however the lines end', () => {
  expect(readHeaders('\uFEFFX-One: a: b \r\n\r\nx-two:2\n')).toEqual({ headers: { 'x-one': 'a: b', 'x-two': '2' } });
});

test.each(['secret', 'two words: secret', 'x: secret…', ': secret'])('the fault in "%s" does not quote it', (line) => {
  expect(readHeaders(`ok: 1\n${line}`).fault).toMatch(/^Line 2 (?!.*secret)/);
});

test('a key that is only a placeholder is no secret', () => expect(secretsOf('none', { 'x-id': '7' })).toEqual([]));
