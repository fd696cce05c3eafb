import fc from 'fast-check';
import { isIP } from 'node:net';
import proxyAddr from 'proxy-addr';
import { canonicalAddress, findClientAddress } from '../../src/ingest/http/client-address.js';

const isTrusted = proxyAddr.compile(['loopback', '10.0.0.0/8']);

test.each([
  ['203.0.113.7', '203.0.113.7'],
  ['203.0.113.7:51234', '203.0.113.7'],
  ['::ffff:203.0.113.7', '203.0.113.7'],
  ['[::FFFF:cb00:7107]:443', '203.0.113.7'],
  ['[2001:DB8:0:0::1]:443', '2001:db8::1'],
  ['[2001:db8::1]', '2001:db8::1'],
  ['fe80::1%eth0', 'fe80::1'],
  ['198.51.100.1, 203.0.113.7', '203.0.113.7'],
  ['198.51.100.1,203.0.113.7 , 10.0.0.2:8080,\t[::1]', '203.0.113.7'],
  ['nonsense, 203.0.113.7', '203.0.113.7'],
  ['203.0.113.7, unknown', '127.0.0.1'],
  ['10.0.0.3, 10.0.0.2', '10.0.0.3'],
  ['', '127.0.0.1'],
])('a trusted proxy that writes "%s" forwards for %s', (header, address) => {
  expect(findClientAddress('::ffff:127.0.0.1', header, isTrusted).address).toBe(address);
});

test('an untrusted peer is not believed', () => {
  expect(findClientAddress('192.168.1.9', '203.0.113.7', isTrusted)).toEqual({
    address: '192.168.1.9',
    forwards: true,
  });
});

test('whatever a header holds, the result is an address in its one spelling', () => {
  const piece = fc.oneof(fc.ipV4(), fc.ipV6(), fc.string(), fc.constantFrom('[', ']', ':80', ',', '%', '::ffff:'));
  fc.assert(
    fc.property(fc.array(piece), (pieces) => {
      const { address } = findClientAddress('::1', pieces.join(''), isTrusted);
      expect(isIP(address)).not.toBe(0);
      expect(canonicalAddress(address)).toBe(address);
    }),
    { numRuns: 2000 },
  );
});
