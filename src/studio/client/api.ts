import type { Calls } from '../protocol.js';

export class CallError extends Error {
  constructor(
    message: string,
    readonly code: string,
  ) {
    super(message);
  }
}

export function call<Name extends keyof Calls>(name: Name, input: Parameters<Calls[Name]>[0]) {
  return post<ReturnType<Calls[Name]>>(`/studio/api/${name}`, input);
}

export async function post<Result>(path: string, body: unknown, signal?: AbortSignal): Promise<Result> {
  const headers = { 'content-type': 'application/json', 'x-api-key': sessionStorage.getItem('key') ?? '' };
  const response = await fetch(path, { method: 'POST', headers, body: JSON.stringify(body), signal }).catch((error) => {
    throw signal?.aborted
      ? error
      : new TypeError('The server does not answer. Start "semole serve" again, and the work goes on.');
  });
  // Another call may have got the key while this one was under way.
  const given = sessionStorage.getItem('key');
  const key =
    response.status === 401 && (given && given !== headers['x-api-key'] ? given : prompt("This server's API key"));
  if (key) {
    sessionStorage.setItem('key', key);
    return post(path, body);
  }
  const result = await response.json();
  const [error] = result.errors ?? [];
  if (error) throw new CallError(error.message, error.extensions?.code);
  return result;
}
