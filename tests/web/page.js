// The page around game.c. The tests call its functions through `game`.

const printed = [];
const logged = [];

// A Unity player mounts its folder in this way, and starts even if the storage cannot be read.
function mountAsUnity() {
    const {FS} = Module;
    FS.mkdir('/idbfs');
    const {mount} = FS.mount(FS.filesystems.IDBFS, {}, '/idbfs');
    Module.addRunDependency('idbfs');
    mount.type.syncfs(mount, true, () => Module.removeRunDependency('idbfs'));
}

window.Module = {preRun: [mountAsUnity], print: (line) => printed.push(line), printErr: (line) => logged.push(line)};

function call(result, name, values) {
    const types = values.map((value) => typeof value);
    return Module.ccall(name, result, types, values);
}

window.game = {
    printed,
    logged,
    number: (name, ...values) => call('number', name, values),
    text: (name, ...values) => call('string', name, values),

    // Begins a task, asks about it as a game would each frame, and gives its error.
    async task(name, ...values) {
        const task = this.number(name, ...values);
        while (!this.number('is_ready', task, 0)) {
            await new Promise((resolve) => setTimeout(resolve, 5));
        }
        return this.text('finish', task);
    },
};
