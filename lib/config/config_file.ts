/** Where the config lies in a vault. */
export const CONFIG_FILE = ".vault-tools/vault-hooks.yaml";
