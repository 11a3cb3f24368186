// Saves in a real browser. Each case plays on a site of its own, and looks at what is left after the browser restarts.

import assert from 'node:assert/strict';
import {after, before, describe, test} from 'node:test';

import {Browser} from './browser.mjs';

const SDK = '/tally/game/saves';
const UNITY = '/idbfs/0123456789abcdef/saves';

async function save(game, folder, slot, gold) {
    await game.number('set_gold', gold);
    return game.task('begin_save', folder, slot);
}

// Runs in the page. The storage is refused, as a browser's settings may have it, until `allowStorage()`.
function blockStorage() {
    indexedDB.open = () => {
        throw new DOMException('The user denied permission.', 'SecurityError');
    };
    window.allowStorage = () => delete indexedDB.open;
}

const lasting = (folder) => ({
    name: `files, slots, backups, copies and deletions last in ${folder}`,
    async play(game) {
        await game.number('set_gold', 1);
        assert.equal(await game.text('save_file', `${folder}/../file.json`), '');
        assert.equal(await game.text('save_slot', folder, 'Ada’s'), '');
        assert.equal(await game.text('copy_slot', folder, 'Ada’s', 'copy'), '');
        assert.equal(await save(game, folder, 'gone', 2), '');
        assert.equal(await save(game, folder, 'gone', 2), '');
        assert.equal(await game.text('delete_slot', folder, 'gone'), '');
        assert.match(await game.goldIn(folder, 'gone'), /there is no backup/);
        assert.equal(await save(game, folder, 'Ada’s', 3), '');
        assert.equal(await game.logged(), '');
    },
    async check(game) {
        const encoded = '%41da%E2%80%99s.tally';
        assert.deepEqual(await game.files(folder), [encoded, `${encoded}.bak`, 'copy.tally']);
        assert.deepEqual([await game.goldIn(folder, 'copy'), await game.goldIn(folder, 'Ada’s')], [1, 3]);
        assert.equal(await game.text('load_file', `${folder}/../file.json`), '');
        assert.equal(await game.number('gold'), 1);
        const age = Date.now() - (await game.slots(folder)).copy;
        assert.ok(age >= 0 && age < 3600_000, `the slot's time is ${age} ms ago`);
    },
});

const CASES = [
    lasting(SDK),
    lasting(UNITY),
    {
        name: 'nothing waits for the storage: a save finishes as a direct one, and a flush does not claim success',
        async play({page}) {
            const outcomes = await page.evaluate((folder) => {
                const tasks = [game.number('begin_save', folder, 'one'), game.number('begin_flush', folder)];
                return tasks.flatMap((task) => [game.number('is_ready', task, -1), game.text('finish', task)]);
            }, SDK);
            assert.deepEqual(outcomes, [0, '', 0, "the browser's storage has not answered, and a page cannot wait"]);
            assert.equal(await page.evaluate((folder) => game.task('begin_flush', folder), SDK), '');
        },
        check: async (game) => assert.equal(await game.goldIn(SDK, 'one'), 0),
    },
    {
        name: 'the second of two saves in one millisecond lasts',
        prepare: () => (Date.now = () => 1800000000000),
        async play(game) {
            assert.deepEqual([await save(game, SDK, 'one', 1), await save(game, SDK, 'one', 2)], ['', '']);
        },
        check: async (game) => assert.equal(await game.goldIn(SDK, 'one'), 2),
    },
    {
        name: 'a damaged save that was set aside lasts, with its backup',
        async play(game) {
            await save(game, SDK, 'one', 1);
            await save(game, SDK, 'one', 2);
            await game.page.evaluate((path) => Module.FS.writeFile(path, 'junk'), `${SDK}/one.tally`);
            assert.equal(await save(game, SDK, 'one', 3), '');
        },
        async check(game) {
            const names = ['', '.aside-1', '.aside-1.bak', '.bak'].map((suffix) => `one.tally${suffix}`);
            assert.deepEqual(await game.files(SDK), names);
        },
    },
    {
        name: "two tabs keep each other's slots",
        async play(game) {
            const other = await browser.open(game.site);
            assert.deepEqual([await save(game, SDK, 'one', 1), await save(other, SDK, 'two', 2)], ['', '']);
        },
        check: async (game) => assert.deepEqual([await game.goldIn(SDK, 'one'), await game.goldIn(SDK, 'two')], [1, 2]),
    },
    {
        name: "saves last beside the page's own syncfs, which is how Unity stores PlayerPrefs",
        async play(game) {
            await save(game, UNITY, 'one', 1);
            const outcomes = await game.page.evaluate(playBesideSync, UNITY);
            assert.deepEqual(outcomes, [null, '']);
        },
        async check(game) {
            assert.equal(await game.goldIn(UNITY, 'one'), 2);
            assert.deepEqual(await game.files('/idbfs'), ['0123456789abcdef', 'prefs']);
        },
    },
    {
        name: 'a full storage fails the save and the flush, keeps the old save, and takes what fits',
        async play(game) {
            await game.storage('overrideQuotaForOrigin', {quotaSize: 1_000_000});
            assert.equal(await save(game, UNITY, 'one', 1), '');
            await game.number('set_ballast', 2_000_000);
            assert.match(await save(game, UNITY, 'one', 2), /one\.tally': QuotaExceededError/);
            assert.match(await game.task('begin_flush', UNITY), /one\.tally': QuotaExceededError/);
            assert.match(await game.logged(), /QuotaExceededError/);
            await game.number('set_ballast', 0);
            assert.equal(await save(game, UNITY, 'two', 3), '');
        },
        async check(game) {
            assert.deepEqual(await game.files(UNITY), ['one.tally', 'two.tally']);
            assert.deepEqual([await game.goldIn(UNITY, 'one'), await game.goldIn(UNITY, 'two')], [1, 3]);
        },
    },
    {
        name: 'a flush stores what was refused, once a deletion has made room',
        async play(game) {
            await game.storage('overrideQuotaForOrigin', {quotaSize: 1_000_000});
            await game.number('set_ballast', 600_000);
            assert.equal(await save(game, SDK, 'old', 1), '');
            assert.match(await save(game, SDK, 'new', 2), /QuotaExceededError/);
            assert.equal(await game.text('delete_slot', SDK, 'old'), '');
            assert.equal(await game.task('begin_flush', SDK), '');
        },
        async check(game) {
            assert.deepEqual([await game.files(SDK), await game.goldIn(SDK, 'new')], [['new.tally'], 2]);
        },
    },
    {
        name: 'a save lasts after the browser has closed the database',
        async play(game) {
            await save(game, SDK, 'cleared', 1);
            await game.storage('clearDataForOrigin', {storageTypes: 'indexeddb'});
            await game.page.waitForFunction(isClosed);
            assert.equal(await save(game, SDK, 'one', 2), '');
        },
        check: async (game) => assert.equal(await game.goldIn(SDK, 'one'), 2),
    },
    {
        name: 'a storage that is refused fails a save with the cause, and the game plays on',
        prepare: blockStorage,
        async play(game) {
            assert.match(await save(game, SDK, 'one', 1), /only in memory/);
            assert.match(await save(game, UNITY, 'one', 2), /SecurityError/);
            assert.equal(await game.goldIn(UNITY, 'one'), 2);
            await game.page.evaluate(() => window.allowStorage());
            assert.equal(await game.task('begin_flush', UNITY), '');
        },
        check: async (game) => assert.equal(await game.goldIn(UNITY, 'one'), 2),
    },
    {
        name: 'a save to a folder that is only in memory says where to save',
        async play(game) {
            const advice = /'\/saves\/one.json': its folder is only in memory; save under .*'\/tally'/;
            assert.equal(await game.text('save_file', 'saves/one.json'), '');
            assert.match(await game.logged(), advice);
            assert.match(await game.task('begin_flush', 'saves'), advice);
            assert.match(await game.task('begin_save_file', 'saves/one.json'), advice);
        },
        check: async (game) => assert.match(await game.text('load_file', 'saves/one.json'), /cannot read/),
    },
];

// Runs in the page. The sync begins while the slot is gone, and ends when it is back.
function playBesideSync(folder) {
    Module.FS.writeFile('/idbfs/prefs', 'volume');
    game.text('delete_slot', folder, 'one');
    const syncing = new Promise((resolve) => Module.FS.syncfs(false, resolve));
    game.number('set_gold', 2);
    return Promise.all([syncing, game.task('begin_save', folder, 'one')]);
}

// Runs in the page.
function isClosed() {
    try {
        Module.FS.filesystems.IDBFS.dbs['/tally'].transaction('FILE_DATA');
        return false;
    } catch {
        return true;
    }
}

const browser = new Browser();
const sites = await Promise.all(CASES.map(() => browser.newSite()));

after(() => browser.close());

for (const step of ['play', 'check']) {
    describe(step === 'play' ? 'in a new browser' : 'after a restart', () => {
        before(() => browser.restart());
        CASES.forEach((one, index) => {
            test(one.name, {timeout: 300_000}, async () => {
                const game = await browser.open(sites[index], step === 'play' ? one.prepare : undefined);
                assert.deepEqual(browser.crashes.splice(0), []);
                await one[step](game);
                await game.page.close();
                assert.deepEqual(browser.crashes.splice(0), []);
            });
        });
    });
}
