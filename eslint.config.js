import js from '@eslint/js';
import { createNodeResolver, importX } from 'eslint-plugin-import-x';
import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig } from 'eslint/config';
import typescript from 'typescript-eslint';
import { wordsOf } from '#contract/platform/core';
import { packageBoundaries, pathBoundaries } from './scripts/boundaries.js';

const translatedSections = Object.keys(wordsOf('console', 'es')).join('|');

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
      // The type check finds undefined names, and knows each process's globals.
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
  packageBoundaries.map(({ files, regex, message }) => ({
    files,
    rules: { 'no-restricted-imports': ['error', { patterns: [{ regex, message }] }] },
  })),
);
