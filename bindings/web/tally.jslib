// What Tally imports on the Web, as an Emscripten library in the ES5 that Unity asks for.
//
// Changed files go to IndexedDB as IDBFS's own records, so the page reads them back as it does any other file. They do
// not go through FS.syncfs, which in Emscripten 3.1.8 takes an error for success and never answers when the storage is
// full, and which in every version misses a second write in one millisecond and deletes what another tab has saved.

mergeInto(LibraryManager.library, {
    $TallyStorage__deps: ['$FS', '$PATH'],
    $TallyStorage: {
        // By folder, the files that were changed since the last store.
        marked: {},
        // By file, its latest write until that succeeds. A write has a `cause` once it has ended, empty for success.
        unstored: {},
        // By number, the writes that each watch follows.
        watches: {},
        lastWatch: 0,

        text: function (pointer, length) {
            return new TextDecoder().decode(HEAPU8.slice(pointer >>> 0, (pointer >>> 0) + length));
        },

        exists: function (path) {
            return FS.analyzePath(path).exists;
        },

        isLasting: function (mount) {
            return mount.type === FS.filesystems['IDBFS'];
        },

        write: function (folder, files) {
            var write = {files: files, cause: null};
            var mount = FS.lookupPath(folder).node.mount;
            var end = function (failure) {
                TallyStorage.end(write, failure);
            };
            files.forEach(function (file) {
                TallyStorage.unstored[file] = write;
            });
            if (TallyStorage.isLasting(mount)) {
                TallyStorage.begin(mount, true, end, function (records) {
                    TallyStorage.copy(mount, folder, files, records);
                });
            } else if (mount.type === FS.filesystems['MEMFS'] && !ENVIRONMENT_IS_NODE) {
                end(files.some(TallyStorage.exists) && TallyStorage.describeMemory());
            } else {
                end(null);
            }
            return write;
        },

        describeMemory: function () {
            var lasting = FS.getMounts(FS.root.mount).filter(TallyStorage.isLasting).map(function (mount) {
                return "'" + mount.mountpoint + "'";
            });
            var advice = lasting.length ? 'save under ' + lasting.join(' or ') : 'this page has no storage';
            return 'its folder is only in memory; ' + advice;
        },

        // The transaction starts at once and waits for nothing more from the page, which may be closing.
        begin: function (mount, mayReconnect, end, fill) {
            if (typeof indexedDB === 'undefined') {
                return end('this browser has no IndexedDB');
            }
            var idbfs = mount.type;
            idbfs.getDB(mount.mountpoint, function (failure, database) {
                if (!database) {
                    return end(failure || 'IndexedDB cannot be opened');
                }
                var transaction;
                try {
                    transaction = database.transaction(idbfs.DB_STORE_NAME, 'readwrite', {'durability': 'strict'});
                } catch (closed) {
                    // IDBFS goes on offering a connection that the browser has closed.
                    delete idbfs.dbs[mount.mountpoint];
                    return mayReconnect ? TallyStorage.begin(mount, false, end, fill) : end(closed);
                }
                transaction.oncomplete = function () {
                    end(null);
                };
                transaction.onabort = function () {
                    end(failure || transaction.error || 'the browser gave up');
                };
                try {
                    fill(transaction.objectStore(idbfs.DB_STORE_NAME));
                    transaction['commit']();
                } catch (thrown) {
                    failure = thrown;
                    transaction.abort();
                }
            });
        },

        copy: function (mount, folder, files, records) {
            var paths = files.slice();
            // IDBFS restores a file only into folders that have records too. A deletion adds none, for a full storage
            // would refuse them.
            var adds = files.some(TallyStorage.exists);
            for (var above = folder; adds && above !== mount.mountpoint; above = PATH.dirname(above)) {
                paths.push(above);
            }
            paths.forEach(function (path) {
                if (!TallyStorage.exists(path)) {
                    return records.delete(path);
                }
                mount.type.loadLocalEntry(path, function (failure, entry) {
                    if (failure) {
                        throw failure;
                    }
                    records.put(entry, path);
                });
            });
        },

        end: function (write, failure) {
            // A save's name comes before its backup's.
            var named = write.files.sort()[0];
            write.cause = failure ? "the browser did not store the change to '" + named + "': " + failure : '';
            if (failure) {
                return err('tally: ' + write.cause);
            }
            write.files.forEach(function (file) {
                if (TallyStorage.unstored[file] === write) {
                    delete TallyStorage.unstored[file];
                }
            });
        },

        // The writes that a file, or a folder's files, still depend on. Those that have failed begin again, as one.
        outstanding: function (path) {
            var writes = [];
            var failed = [];
            Object.keys(TallyStorage.unstored).forEach(function (file) {
                var write = TallyStorage.unstored[file];
                if (file !== path && PATH.dirname(file) !== path) {
                    return;
                }
                if (write.cause === null) {
                    writes.push(write);
                } else {
                    failed.push(file);
                }
            });
            return failed.length ? writes.concat(TallyStorage.write(PATH.dirname(failed[0]), failed)) : writes;
        }
    },

    tallyStorageMark__deps: ['$TallyStorage'],
    tallyStorageMark: function (pointer, length) {
        var path = TallyStorage.text(pointer, length);
        var folder = FS.lookupPath(PATH.dirname(path), {follow: true}).path;
        TallyStorage.marked[folder] = TallyStorage.marked[folder] || [];
        TallyStorage.marked[folder].push(PATH.join2(folder, PATH.basename(path)));
    },

    tallyStorageStore__deps: ['$TallyStorage'],
    tallyStorageStore: function () {
        var marked = TallyStorage.marked;
        TallyStorage.marked = {};
        Object.keys(marked).forEach(function (folder) {
            TallyStorage.write(folder, marked[folder]);
        });
    },

    tallyStorageWatch__deps: ['$TallyStorage'],
    tallyStorageWatch: function (pointer, length) {
        var found = FS.analyzePath(TallyStorage.text(pointer, length));
        TallyStorage.watches[++TallyStorage.lastWatch] = found.exists ? TallyStorage.outstanding(found.path) : [];
        return TallyStorage.lastWatch;
    },

    tallyStorageAnswer__deps: ['$TallyStorage'],
    tallyStorageAnswer: function (watch, pointer, capacity) {
        var causes = TallyStorage.watches[watch].map(function (write) {
            return write.cause;
        });
        if (causes.indexOf(null) >= 0) {
            return -1;
        }
        var cause = new TextEncoder().encode(causes.filter(Boolean)[0] || '').subarray(0, capacity);
        HEAPU8.set(cause, pointer >>> 0);
        return cause.length;
    },

    tallyStorageForget__deps: ['$TallyStorage'],
    tallyStorageForget: function (watch) {
        delete TallyStorage.watches[watch];
    },

    // The prebuilt library's clock_gettime. Rust's seconds have 64 bits, and those of Emscripten 3.1.8 have 32.
    tallyGetClock__deps: ['emscripten_get_now'],
    tallyGetClock: function (clock, pointer) {
        var REALTIME = 0;
        var milliseconds = clock === REALTIME ? Date.now() : _emscripten_get_now();
        var seconds = Math.floor(milliseconds / 1000);
        HEAPU32.set([seconds, seconds / 0x100000000, (milliseconds % 1000) * 1e6], pointer >>> 2);
        return 0;
    }
});
