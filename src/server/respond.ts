import type { ServerResponse } from 'node:http';

/** Why a request goes no further. */
export interface Rejection {
  status: number;
  code: string;
  message: string;
  headers?: Record<string, string>;
}

/** Answers in GraphQL's shape, so that a client's usual error handling sees the code. */
export function refuse(response: ServerResponse, { status, code, message, headers }: Rejection): void {
  sendJson(response, status, { errors: [{ message, extensions: { code } }] }, headers);
}

export function sendJson(response: ServerResponse, status: number, body: unknown, headers = {}): void {
  response.writeHead(status, { 'content-type': 'application/json; charset=utf-8', ...headers });
  response.end(JSON.stringify(body));
}
