import { ifPresent, look } from "../system/look.ts";
import { WINDOWS } from "../system/platform.ts";
import { isNote } from "../vault/vault_path.ts";
import { digestOf } from "./digest.ts";
import type { Ledger } from "./ledger.ts";
import type { NotKept, Version } from "./version.ts";
import { isSecretFile } from "./what_is_followed.ts";

export const MEGABYTE = 1024 * 1024;

/** Without contents to keep, a file is read only for its digest. That is worth it for text, not for attachments. */
const MAX_BYTES_FOR_DIGEST = 256 * 1024;
/** Attachments may fill only so much of the ledger, which leaves room for notes and for earlier versions. */
const SHARE_FOR_ATTACHMENTS = 0.75;
/** Some file systems keep a small file inside its entry, so that it has no blocks though it is there. macOS's do not. */
const MAX_INLINE_BYTES = Deno.build.os === "darwin" ? 0 : 4096;
const PERMISSION_BITS = 0o777;

/** What `lstat` tells of a version. */
export function versionOfInfo(type: Version["type"], info: Deno.FileInfo): Version {
  return {
    type,
    size: type === "folder" ? 0 : info.size,
    modifiedAt: info.mtime?.getTime() ?? 0,
    mode: WINDOWS || info.mode === null ? undefined : info.mode & PERMISSION_BITS,
    inode: info.ino ?? undefined,
  };
}

/** Reads files into versions, and keeps their contents as far as the config allows. One serves one scan. */
export class VersionReader {
  /** At least as much as the files' present contents take. It is made exact only when it nears the limit. */
  #bytesKept: number | undefined;
  #isExact = false;

  /** Past the deadline no file is read, so that a hook ends in time. Those files are pending. */
  constructor(private readonly ledger: Ledger, private readonly deadline = Infinity) {}

  /** The version of a file or link. Gives undefined if it has just vanished. */
  read(path: string, info: Deno.FileInfo): Version | undefined {
    const absolute = `${this.ledger.vault.root}/${path}`;
    if (info.isSymlink) {
      const target = ifPresent(() => Deno.readLinkSync(absolute));
      return target === undefined ? undefined : { ...versionOfInfo("link", info), target };
    }

    const version = versionOfInfo("file", info);
    const notKept = this.reasonByName(path) ?? this.#reasonByInfo(info);
    if (notKept) return { ...version, notKept };
    const bytes = look(() => Deno.readFileSync(absolute));
    if (bytes.kind === "absent") return undefined;
    if (bytes.kind === "unreadable") return { ...version, notKept: "unreadable" };
    return this.fromBytes(path, bytes.value, version);
  }

  /** A version with these bytes, and the other values of `like`. */
  fromBytes(path: string, bytes: Uint8Array, like: Version): Version {
    const digest = digestOf(bytes);
    const version: Version = { ...like, size: bytes.length, digest, content: undefined, notKept: undefined };
    if (!this.ledger.keepsContents) return { ...version, notKept: "off" };
    const known = this.ledger.states.file(path)?.version;
    if (known?.notKept === "forgotten" && known.digest === digest) return { ...version, notKept: "forgotten" };

    const stored = this.ledger.contents.find(bytes, digest);
    if (stored === undefined && !this.#takeRoom(path, bytes.length)) return { ...version, notKept: "noRoom" };
    return { ...version, content: stored ?? this.ledger.contents.put(bytes, digest) };
  }

  /** Why a file is never read, whatever it holds. */
  reasonByName(path: string): NotKept | undefined {
    if (isSecretFile(path)) return "secret";
    return this.ledger.isExcluded(path) ? "excluded" : undefined;
  }

  #reasonByInfo(info: Deno.FileInfo): NotKept | undefined {
    if (!this.ledger.keepsContents && info.size > MAX_BYTES_FOR_DIGEST) return "off";
    if (info.size > this.ledger.vault.config.history.max_file_mb * MEGABYTE) return "tooLarge";
    if (info.blocks === 0 && info.size > MAX_INLINE_BYTES) return "placeholder";
    return Date.now() >= this.deadline ? "pending" : undefined;
  }

  #takeRoom(path: string, bytes: number): boolean {
    const share = isNote(path) ? 1 : SHARE_FOR_ATTACHMENTS;
    const limit = this.ledger.vault.config.history.max_total_mb * MEGABYTE * share;
    this.#bytesKept ??= this.ledger.contents.usedBytes();
    if (this.#bytesKept + bytes > limit && !this.#isExact) {
      // Earlier versions do not count against a present one: pruning makes way.
      this.#bytesKept = this.ledger.states.keptBytes();
      this.#isExact = true;
    }
    if (this.#bytesKept + bytes > limit) return false;
    this.#bytesKept += bytes;
    return true;
  }
}
