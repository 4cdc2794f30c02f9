export { evaluateOnTree, type PathItem } from './evaluate.js';
export { generalize, generalizeElements } from './generalize.js';
export { generate } from './generate.js';
export { equivalent, equivalentOn, normalize } from './normalize.js';
export { PathSyntaxError, parsePath } from './parse.js';
export { printPath } from './print.js';
export { isIterated, type Path } from './syntax.js';
export { rangesOf, type TextRange } from './text.js';
