export { PathSyntaxError, parsePath } from './parse.js';
export { printPath } from './print.js';
export { isIterated, type Path } from './syntax.js';
