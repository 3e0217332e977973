export { h } from 'preact';
export { render } from 'preact-render-to-string';
