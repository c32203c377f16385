import '../../../lib/canvas-copilot-extension-main.js';
