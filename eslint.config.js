import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import typescript from 'typescript-eslint';

/** What each folder of src/ may import, besides core. docs/architecture.md draws the same arrows. */
const ENGINE = ['languages', 'onnx', 'transforms', 'models', 'search', 'attack'];
const MAY_IMPORT = {
  core: [],
  languages: [],
  onnx: [],
  transforms: ['languages'],
  models: ['languages', 'onnx'],
  search: [],
  attack: ENGINE,
  audit: ENGINE,
  reward: ENGINE,
  training: [...ENGINE, 'audit'],
  harden: [...ENGINE, 'audit', 'training'],
  generator: [...ENGINE, 'audit', 'training', 'harden'],
  policy: [...ENGINE, 'training', 'reward'],
  protocol: [],
  child: [...ENGINE, 'audit', 'protocol'],
  cli: [...ENGINE, 'audit', 'training', 'harden', 'generator', 'reward', 'policy'],
  extension: ['protocol'],
};

function importsPointDown(files, layer, allowed) {
  const banned = Object.keys(MAY_IMPORT).filter((other) => ![layer, 'core', ...allowed].includes(other));
  const patterns = [
    // How a model's name is read, and what of it may be shown, is open to all.
    {
      regex: `^(\\.\\./)+(src/)?(${banned.join('|')})/(?!remote/names)`,
      message: `${layer} may not import that layer.`,
    },
    { regex: '^(\\.\\./)+(src/)?index\\.js$', message: 'Import the module itself, not the library entry.' },
  ];
  if (layer !== 'extension')
    patterns.push({ regex: '^vscode$', message: 'Only the extension knows the editor.' });
  if (layer !== 'languages') {
    patterns.push({ regex: '/languages/[^/]+/', message: 'Nothing outside languages/ names a language.' });
  } else patterns.splice(1, 1);
  return { files: [files], rules: { 'no-restricted-imports': ['error', { patterns }] } };
}

export default defineConfig(
  globalIgnores(['dist', 'bin', 'out', '.cache', '.vscode-test', 'examples', 'test/cases', 'test/fixtures']),
  js.configs.recommended,
  {
    files: ['**/*.{ts,tsx}'],
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: { allowDefaultProject: ['vitest.config.ts'] } } },
    rules: {
      // With noUncheckedIndexedAccess, `!` marks an index that the surrounding code has bounded.
      '@typescript-eslint/no-non-null-assertion': 'off',
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      '@typescript-eslint/no-confusing-void-expression': [
        'error',
        { ignoreArrowShorthand: true, ignoreVoidReturningFunctions: true },
      ],
    },
  },
  {
    files: ['**/*.js'],
    languageOptions: { globals: { process: 'readonly', console: 'readonly', URL: 'readonly' } },
  },
  Object.entries(MAY_IMPORT).map(([layer, allowed]) => importsPointDown(`src/${layer}/**`, layer, allowed)),
  importsPointDown('webview/**', 'webview', ['protocol']),
);
