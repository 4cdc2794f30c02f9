/**
 * All that a worker can do. Each task is `(input, tools) => output`, where input and output are plain data.
 * Its code is loaded when it is first needed.
 */
export const TASKS = {
  alert: async () => (await import('../forms/operate.js')).alert,
  assess: async () => (await import('./tasks/outline.js')).assess,
  best: async () => (await import('./tasks/best.js')).best,
  byKeys: async () => (await import('./tasks/by-keys.js')).byKeys,
  click: async () => (await import('../forms/operate.js')).click,
  compute: async () => (await import('./tasks/compute.js')).compute,
  evaluate: async () => (await import('./tasks/evaluate.js')).evaluate,
  expect: async () => (await import('../forms/operate.js')).expect,
  fill: async () => (await import('../forms/operate.js')).fill,
  images: async () => (await import('./tasks/images.js')).images,
  index: async () => (await import('./tasks/outline.js')).index,
  inspect: async () => (await import('./tasks/studio.js')).inspect,
  learn: async () => (await import('./tasks/learn.js')).learn,
  likes: async () => (await import('./tasks/studio.js')).likes,
  relearn: async () => (await import('./tasks/relearn.js')).relearn,
  navigation: async () => (await import('./tasks/navigation.js')).navigation,
  next: async () => (await import('../forms/next-page.js')).next,
  outline: async () => (await import('./tasks/outline.js')).outline,
  overview: async () => (await import('./tasks/search.js')).overview,
  parse: async () => (await import('./tasks/parse.js')).parse,
  pathOf: async () => (await import('./tasks/studio.js')).pathOf,
  prints: async () => (await import('./tasks/best.js')).prints,
  read: async () => (await import('./tasks/read.js')).read,
  reshape: async () => (await import('./tasks/reshape.js')).reshape,
  resultLinks: async () => (await import('./tasks/search.js')).resultLinks,
  searchForm: async () => (await import('./tasks/search.js')).searchForm,
  selectedBy: async () => (await import('./tasks/studio.js')).selectedBy,
  valuesOf: async () => (await import('./tasks/studio.js')).valuesOf,
  show: async () => (await import('./tasks/studio.js')).show,
};

export type TaskName = keyof typeof TASKS;
type Task<Name extends TaskName> = Awaited<ReturnType<(typeof TASKS)[Name]>>;
export type TaskInput<Name extends TaskName> = Parameters<Task<Name>>[0];
export type TaskOutput<Name extends TaskName> = Awaited<ReturnType<Task<Name>>>;
