export { renderSnapshot } from './browser-renderer.js';
export { decode } from './decode.js';
export { isXmlDocument, parseDocument } from './dom/document.js';
export { asMarkup } from './formats/index.js';
export { parsePage } from './markup-renderer.js';
export type { Box, Group, Page, PageInput, Renderer, Run } from './page.js';
export { renderPage } from './page.js';
