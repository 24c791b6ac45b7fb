import js from '@eslint/js';
import { createNodeResolver, importX } from 'eslint-plugin-import-x';
import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';
import { wordsOf } from '#contract/platform/core';
import { packageBoundaries, pathBoundaries } from './scripts/boundaries.js';

const translatedSections = Object.keys(wordsOf('console', 'es')).join('|');

const windowGlobals =
  'window document history dispatchEvent PopStateEvent MutationObserver Notification requestAnimationFrame'.split(
    ' ',
  );

export default defineConfig(
  { ignores: ['dist', 'release', 'test-results'] },
  js.configs.recommended,
  typescript.configs.strict,
  {
    plugins: { 'import-x': importX },
    settings: {
      'import-x/extensions': ['.ts', '.tsx', '.js'],
      'import-x/parsers': { '@typescript-eslint/parser': ['.ts', '.tsx'] },
      'import-x/resolver-next': [createNodeResolver()],
    },
    rules: {
      eqeqeq: 'error',
      // In the source, the type check finds undefined names, and knows each process's globals.
      'no-undef': 'off',
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_' }],
      'import-x/no-cycle': ['error', { ignoreExternal: true }],
      'import-x/no-restricted-paths': [
        'error',
        { basePath: import.meta.dirname, zones: pathBoundaries },
      ],
    },
  },
  {
    files: ['{cli,contract,main,native,preload,renderer,scripts,service}/**/*.{ts,tsx}'],
    extends: [typescript.configs.recommendedTypeCheckedOnly],
    languageOptions: {
      parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname },
    },
  },
  {
    files: ['renderer/**'],
    extends: [reactHooks.configs.flat.recommended],
    rules: {
      'no-restricted-syntax': [
        'error',
        {
          selector: `CallExpression[callee.name='t'][arguments.0.value=/^(${translatedSections})\\./]:not(:function *)`,
          message: 'Outside a function, translated text stays in the language of its first use.',
        },
      ],
    },
  },
  {
    // Tests are not type-checked. They run in Node, and only some of them hand code to a window.
    files: ['tests/**', '*.config.{js,ts}'],
    languageOptions: { globals: globals.nodeBuiltin },
    rules: { 'no-undef': 'error' },
  },
  {
    files: [
      'tests/**/*.{spec,check,component.test}.ts',
      'tests/bench/**',
      'tests/rigs/{axe,component,packaged,screens}.ts',
    ],
    // Not all of a browser's globals: with those, a forgotten `name`, `status` or `event` would pass.
    languageOptions: {
      globals: Object.fromEntries(windowGlobals.map((name) => [name, 'readonly'])),
    },
  },
  packageBoundaries.map(({ files, regex, message }) => ({
    files,
    rules: { 'no-restricted-imports': ['error', { patterns: [{ regex, message }] }] },
  })),
);
