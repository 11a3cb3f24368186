const names = (text) => Object.fromEntries(text.split(' ').map((name) => [name, 'readonly']));

const rules = Object.fromEntries(
    ['no-undef', 'no-unused-vars', 'no-unreachable', 'no-dupe-keys', 'eqeqeq', 'curly'].map((rule) => [rule, 'error']),
);

const EMSCRIPTEN = 'Module FS PATH HEAPU8 HEAPU32 ENVIRONMENT_IS_NODE err addRunDependency removeRunDependency';
const LIBRARY = 'mergeInto LibraryManager TallyStorage _emscripten_get_now';

export default [
    {
        files: ['bindings/web/*.{js,jslib}'],
        rules,
        // Unity takes no later syntax.
        languageOptions: {
            ecmaVersion: 5,
            sourceType: 'script',
            globals: names(`${EMSCRIPTEN} ${LIBRARY} indexedDB TextDecoder TextEncoder`),
        },
    },
    {
        files: ['tests/web/*.{js,mjs}', 'benches/colyseus/*.mjs'],
        rules,
        languageOptions: {globals: names('process window indexedDB DOMException setTimeout Module game')},
    },
];
