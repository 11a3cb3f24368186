// Gives a C or C++ game the folder /tally, with what the browser has stored of it, before `main` runs.
// Unity does the same for Application.persistentDataPath, and so has no need of this file.

Module['preRun'] = [].concat(Module['preRun'] || [], function () {
    var FOLDER = '/tally';
    FS.mkdir(FOLDER);
    if (typeof indexedDB === 'undefined') {
        return;
    }
    var idbfs = FS.filesystems['IDBFS'];
    var mount = FS.mount(idbfs, {}, FOLDER).mount;
    addRunDependency(FOLDER);
    idbfs.syncfs(mount, true, function (failure) {
        // The game cannot see the stored saves, so it must not write over them.
        if (failure) {
            err("tally: the browser's storage cannot be read, so no save will last: " + failure);
            FS.unmount(FOLDER);
        }
        removeRunDependency(FOLDER);
    });
});
