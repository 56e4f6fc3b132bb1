import js from '@eslint/js';
import globals from 'globals';

export default [
    js.configs.recommended,
    {rules: {'eqeqeq': 'error', 'no-var': 'error', 'prefer-const': 'error', 'max-len': ['error', 120]}},
    {
        // A page's scripts share one scope. tsc sees them together, so it is the one to find an undefined name.
        files: ['**/*.js'],
        languageOptions: {sourceType: 'script'},
        rules: {'no-undef': 'off', 'strict': ['error', 'global']},
    },
    {files: ['**/*.mjs'], languageOptions: {globals: {...globals.node, ...globals.browser}}},
];
