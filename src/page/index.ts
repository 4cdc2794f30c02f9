export { decode } from './decode.js';
export { isXmlDocument, parseDocument } from './dom/document.js';
export { parsePage } from './markup-renderer.js';
export { createRenderers, renderPage } from './renderers.js';
