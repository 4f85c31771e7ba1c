// A disk in memory, for the history and the writer. It can be full, ignore letter case, and fail at any write.
import { pathKey } from "../../lib/system/paths.ts";

const failure = (Kind, path) => new Kind(`${Kind.name}: ${path}`);
const { NotFound, NotADirectory, AlreadyExists, IsADirectory } = Deno.errors;

export class MemoryDisk {
  /** Called before every write, with its name and path. It may throw. */
  beforeWrite = () => {};
  /** The bytes that can still be written. */
  free = Infinity;
  #inodes = 0;

  constructor(clock, { ignoresCase = false } = {}) {
    this.clock = clock;
    this.keyOf = ignoresCase ? pathKey : (name) => name;
    this.root = this.#node({ children: new Map() });
  }

  #node(more) {
    return { ino: ++this.#inodes, mtime: this.clock(), ctime: this.clock(), mode: 0o644, ...more };
  }

  #touch(node) {
    node.mtime = node.ctime = this.clock();
  }

  #find(path) {
    let node = this.root;
    for (const name of path.split("/").filter(Boolean)) {
      if (!node.children) throw failure(NotADirectory, path);
      node = node.children.get(this.keyOf(name))?.node;
      if (!node) throw failure(NotFound, path);
    }
    return node;
  }

  #place(path) {
    const name = path.slice(path.lastIndexOf("/") + 1);
    const folder = this.#find(path.slice(0, -name.length));
    if (!folder.children) throw failure(NotADirectory, path);
    return { folder, name, key: this.keyOf(name), node: folder.children.get(this.keyOf(name))?.node };
  }

  #put({ folder, name, key }, node) {
    if (node) folder.children.set(key, { name, node });
    else folder.children.delete(key);
    this.#touch(folder);
    return node;
  }

  #info({ children, bytes, ino, mtime, ctime, mode }) {
    return {
      isFile: !children,
      isDirectory: Boolean(children),
      isSymlink: false,
      size: bytes?.length ?? 0,
      mtime: new Date(mtime),
      // As in Deno, this one has whole seconds.
      ctime: new Date(ctime - ctime % 1000),
      blocks: 8,
      nlink: 1,
      ino,
      mode,
    };
  }

  lstatSync = (path) => this.#info(this.#find(path));
  statSync = this.lstatSync;
  realPathSync = (path) => this.#find(path) && path;

  readDirSync(path) {
    const { children } = this.#find(path);
    if (!children) throw failure(NotADirectory, path);
    return [...children.values()].map(({ name, node }) => ({ name, ...this.#info(node) }));
  }

  readFileSync(path) {
    const { bytes } = this.#find(path);
    if (!bytes) throw failure(IsADirectory, path);
    return bytes.slice();
  }

  mkdirSync(path, { recursive } = {}) {
    if (recursive && path.lastIndexOf("/") > 0) this.mkdirSync(path.slice(0, path.lastIndexOf("/")), { recursive });
    const place = this.#place(path);
    if (place.node?.children) return;
    if (place.node) throw failure(AlreadyExists, path);
    this.beforeWrite("mkdir", path);
    this.#put(place, this.#node({ children: new Map(), mode: 0o755 }));
  }

  removeSync(path, { recursive } = {}) {
    if (this.#find(path).children?.size && !recursive) throw new Error(`Directory not empty: ${path}`);
    this.beforeWrite("remove", path);
    this.#put(this.#place(path), undefined);
  }

  renameSync(from, to) {
    const [node, source, target] = [this.#find(from), this.#place(from), this.#place(to)];
    if (this.keyOf(to).startsWith(this.keyOf(`${from}/`))) throw new Error(`Invalid argument: ${to}`);
    const old = target.node === node ? undefined : target.node;
    if (old && (old.children?.size || Boolean(old.children) !== Boolean(node.children))) {
      throw failure(AlreadyExists, to);
    }
    this.beforeWrite("rename", to);
    this.#put(source, undefined);
    this.#put(target, node).ctime = this.clock();
  }

  chmodSync(path, mode) {
    this.beforeWrite("chmod", path);
    Object.assign(this.#find(path), { mode: mode & 0o777, ctime: this.clock() });
  }

  utimeSync(path, _, mtime) {
    this.beforeWrite("utime", path);
    Object.assign(this.#find(path), { mtime: Number(mtime), ctime: this.clock() });
  }

  openSync(path, { create, createNew, mode = 0o644 } = {}) {
    if (create || createNew) {
      const place = this.#place(path);
      if (place.node && createNew) throw failure(AlreadyExists, path);
      if (!place.node) {
        this.beforeWrite("create", path);
        this.#put(place, this.#node({ bytes: new Uint8Array(), flushed: new Uint8Array(), mode }));
      }
    }
    const node = this.#find(path);
    let at = 0;
    const resize = (size) => {
      const bytes = new Uint8Array(size);
      bytes.set(node.bytes.subarray(0, size));
      node.flushed ??= node.bytes;
      node.bytes = bytes;
      this.#touch(node);
    };
    return {
      statSync: () => this.#info(node),
      seekSync: (offset) => at = offset,
      readSync(buffer) {
        const part = node.bytes.subarray(at, at += buffer.length);
        buffer.set(part);
        return part.length || null;
      },
      // It takes only some bytes at a time, so that a crash can fall into the middle of a text.
      writeSync: (all) => {
        this.beforeWrite("write", path);
        const bytes = all.subarray(0, Math.max(8, all.length >> 1));
        const growth = Math.max(at + bytes.length - node.bytes.length, 0);
        if (growth > this.free) throw new Error("No space left on device (os error 28)");
        this.free -= growth;
        resize(node.bytes.length + growth);
        node.bytes.set(bytes, at);
        at += bytes.length;
        return bytes.length;
      },
      truncateSync: (size = 0) => (this.beforeWrite("truncate", path), resize(size)),
      syncSync: () => (this.beforeWrite("sync", path), node.flushed = undefined),
      lockSync() {},
      close() {},
      [Symbol.dispose]() {},
    };
  }

  /** Writes a whole file and its folders, as another program would. */
  put(path, text) {
    this.mkdirSync(path.slice(0, path.lastIndexOf("/")), { recursive: true });
    const place = this.#place(path);
    if (place.node?.children) throw failure(IsADirectory, path);
    const node = place.node ?? this.#put(place, this.#node());
    Object.assign(node, { bytes: new TextEncoder().encode(text), flushed: undefined });
    this.#touch(node);
  }

  /** Each file loses what was written to it and not flushed. Names stay, as a journaling file system keeps them. */
  cutPower(node = this.root) {
    for (const child of node.children?.values() ?? []) this.cutPower(child.node);
    if (node.flushed) Object.assign(node, { bytes: node.flushed, flushed: undefined });
  }

  /** Each file's text below a folder, and `null` for each folder. The writer's own files are left out. */
  snapshot(root, folder = "") {
    return Object.assign(
      {},
      ...this.readDirSync(`${root}/${folder}`).filter(({ name }) => !name.startsWith(".vault-hooks-")).map((entry) => {
        const path = folder + entry.name;
        return entry.isDirectory
          ? { [path]: null, ...this.snapshot(root, `${path}/`) }
          : { [path]: new TextDecoder("utf-8", { ignoreBOM: true }).decode(this.readFileSync(`${root}/${path}`)) };
      }),
    );
  }
}
