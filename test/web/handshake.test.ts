import { once } from 'node:events';
import { createServer } from 'node:http';
import { connect } from 'node:net';
import { Worker } from 'node:worker_threads';
import { expect, it, onTestFinished } from 'vitest';
import { testWeb } from '../support/test-web.js';

/** Accepts nothing until its gate opens. Once its backlog is full, a handshake waits a second for its next try. */
const BUSY_SERVER = `
  const { parentPort, workerData: gate } = require('node:worker_threads');
  const server = require('node:http').createServer((_, response) => response.end('first'));
  server.listen({ host: '127.0.0.1', port: 0, backlog: 1 }, () => {
    parentPort.postMessage(server.address().port);
    Atomics.wait(gate, 0, 0);
  });`;

it("waits for the slow handshake of a host's first address", async () => {
  const gate = new Int32Array(new SharedArrayBuffer(4));
  const worker = new Worker(BUSY_SERVER, { eval: true, workerData: gate });
  const [port] = await once(worker, 'message');
  const second = createServer((_, response) => response.end('second')).listen(port, '::1');
  const backlog = [1, 2].map(() => connect(port, '127.0.0.1'));
  onTestFinished(async () => {
    for (const socket of backlog) socket.destroy();
    second.close().closeAllConnections();
    await worker.terminate();
  });
  await Promise.all([once(second, 'listening'), ...backlog.map((socket) => once(socket, 'connect'))]);

  async function lookup() {
    setTimeout(() => Atomics.notify(gate, 0), 400);
    return ['127.0.0.1', '::1'];
  }
  const { fetch } = await testWeb({ lookup });
  expect((await fetch(`http://dual.example:${port}/`, { robots: false })).text).toBe('first');
});
