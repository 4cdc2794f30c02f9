/** The CPU time of all threads that `work` takes, in milliseconds. */
export async function cpuMilliseconds(work: () => unknown) {
  const before = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}
