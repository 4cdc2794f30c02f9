/**
 * Flags for the processes of a test run. These end before most of V8's optimising has paid, and it costs a fifth of
 * their CPU time. So only the hottest functions are optimised, and without inlining. Node 22 renamed the first setting.
 */
export const ENGINE_FLAGS = [
  process.versions.node.startsWith('20.') ? '--interrupt-budget=600000' : '--invocation-count-for-turbofan=20000',
  '--no-turbo-inlining',
];
