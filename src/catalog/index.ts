export { apiName } from './api-names.js';
export { type Catalog, emptyCatalog, makerOf } from './catalog.js';
export { type Pending, placed } from './folder.js';
export { type CatalogOptions, loadCatalog } from './load.js';
export { definitionsOf, type ResolvedType, takeType, templateOf, typeOf } from './lookup.js';
