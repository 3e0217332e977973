import { describeRun } from '../src/core/describe-run.js';
import type { PanelAction, PanelUpdate } from '../src/protocol/panel.js';
import { ApplyBar } from './apply-bar.js';
import { element } from './dom.js';
import { LandscapeView } from './landscape/view.js';
import { reportView } from './report.js';
import './style.css';

const editor = acquireVsCodeApi();
const send = (action: PanelAction) => editor.postMessage(action);

const report = element('section.report');
const applyBar = new ApplyBar(() => send('apply'));
const landscape = new LandscapeView(() => send('stop'));
const footer = element('footer.muted');
const page = element('main', report, applyBar.root, landscape.root, footer);
page.hidden = true;
document.body.append(page);

window.addEventListener('message', ({ data: update }: MessageEvent<PanelUpdate>) => {
  if (update.report) {
    page.hidden = false;
    report.replaceChildren(...reportView(update.report));
    applyBar.root.hidden = update.report.edits.length === 0;
    footer.textContent = describeRun(update.report);
  }
  if (update.document) applyBar.show(update.document);
  if (update.landscape) landscape.show(update.landscape);
});
send('ready');
