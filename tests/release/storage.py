"""Copies what a browser keeps for a site, localStorage and IndexedDB, to JSON and back."""

READ = """async () => {
    const done = (request) => new Promise((resolve, reject) => {
        request.onsuccess = () => resolve(request.result);
        request.onerror = () => reject(request.error);
    });
    const plain = (value) =>
        value instanceof Uint8Array ? { base64: btoa(String.fromCharCode(...value)) } : { value };
    const databases = [];
    for (const { name, version } of await indexedDB.databases()) {
        const db = await done(indexedDB.open(name)), stores = [];
        for (const name of db.objectStoreNames) {
            const store = db.transaction(name).objectStore(name);
            if (store.indexNames.length) throw new Error("Indexes are not copied yet.");
            const reads = [store.getAllKeys(), store.getAll()];
            const [keys, values] = await Promise.all(reads.map(done));
            const rows = keys.map((key, index) => ({ key, ...plain(values[index]) }));
            stores.push({ name, keyPath: store.keyPath, autoIncrement: store.autoIncrement, rows });
        }
        db.close();
        databases.push({ name, version, stores });
    }
    return { localStorage: Object.fromEntries(Object.entries(localStorage).sort()), databases };
}"""

WRITE = """async (kept) => {
    Object.assign(localStorage, kept.localStorage);
    for (const { name, version, stores } of kept.databases) await new Promise((resolve, reject) => {
        const opening = indexedDB.open(name, version);
        opening.onupgradeneeded = () => {
            for (const { name, keyPath, autoIncrement, rows } of stores) {
                const store = opening.result.createObjectStore(name, { keyPath, autoIncrement });
                for (const { key, base64, value } of rows) {
                    const bytes = base64 && Uint8Array.from(atob(base64), (c) => c.charCodeAt(0));
                    store.put(bytes ?? value, keyPath === null ? key : undefined);
                }
            }
        };
        opening.onsuccess = () => resolve(opening.result.close());
        opening.onerror = () => reject(opening.error);
    });
}"""
