export { renderSnapshot } from './browser-renderer.js';
export { decode } from './decode.js';
export { isXmlDocument, parseDocument } from './dom/document.js';
export { parsePage } from './markup-renderer.js';
export { renderPage } from './render-page.js';
