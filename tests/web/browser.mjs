// A Chromium whose profile outlasts it, on the game that TALLY_WEB_GAME holds, served from this machine alone.

import {once} from 'node:events';
import {mkdtemp, readFile, rm} from 'node:fs/promises';
import {createServer} from 'node:http';
import {createRequire} from 'node:module';
import {tmpdir} from 'node:os';
import path from 'node:path';

const {chromium} = createRequire(import.meta.url)(process.env.TALLY_PLAYWRIGHT);

const TYPES = {'.html': 'text/html', '.js': 'text/javascript', '.wasm': 'application/wasm'};

async function respond(request, response) {
    const name = path.basename(request.url);
    const folder = name.startsWith('page.') ? import.meta.dirname : process.env.TALLY_WEB_GAME;
    const body = await readFile(path.join(folder, name)).catch(() => null);
    response.writeHead(body ? 200 : 404, {'Content-Type': TYPES[path.extname(name)] ?? 'text/plain'});
    response.end(body);
}

export class Browser {
    #servers = [];
    #profile;
    #context;

    // What the pages have thrown.
    crashes = [];

    // Each port is an origin, with a storage of its own.
    async newSite() {
        const server = createServer(respond).listen(0, '127.0.0.1');
        this.#servers.push(server);
        await once(server, 'listening');
        return `http://127.0.0.1:${server.address().port}`;
    }

    async restart() {
        await this.#context?.close();
        this.#profile ??= await mkdtemp(path.join(tmpdir(), 'tally-web-'));
        const options = {executablePath: process.env.TALLY_CHROMIUM, args: ['--disable-gpu']};
        this.#context = await chromium.launchPersistentContext(this.#profile, options);
    }

    // `prepare` runs in the page before the game does.
    async open(site, prepare = () => {}) {
        const page = await this.#context.newPage();
        const crashed = once(page, 'pageerror').then(([error]) => this.crashes.push(error));
        await page.addInitScript(prepare);
        await page.goto(`${site}/page.html`, {timeout: 0});
        await Promise.race([page.waitForFunction(() => game.printed.includes('started'), null, {timeout: 0}), crashed]);
        return new Game(page, site);
    }

    async close() {
        this.#servers.forEach((server) => server.close());
        await this.#context?.close();
        await rm(this.#profile, {recursive: true});
    }
}

class Game {
    constructor(page, site) {
        this.page = page;
        this.site = site;
    }

    number(...call) {
        return this.page.evaluate((call) => game.number(...call), call);
    }

    text(...call) {
        return this.page.evaluate((call) => game.text(...call), call);
    }

    task(...call) {
        return this.page.evaluate((call) => game.task(...call), call);
    }

    logged() {
        return this.page.evaluate(() => game.logged.join('\n'));
    }

    files(folder) {
        return this.page.evaluate((folder) => Module.FS.readdir(folder).slice(2).sort(), folder);
    }

    async slots(folder) {
        return JSON.parse(await this.text('list_slots', folder));
    }

    // The gold in a slot, or why it does not load.
    async goldIn(folder, slot) {
        return (await this.task('begin_load', folder, slot)) || this.number('gold');
    }

    // A command about this site's storage, from the browser's own tools.
    async storage(command, options) {
        this.tools ??= await this.page.context().newCDPSession(this.page);
        await this.tools.send(`Storage.${command}`, {origin: this.site, ...options});
    }
}
