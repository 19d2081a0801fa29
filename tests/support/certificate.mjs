import { assertStatus } from "./sandbox.mjs";

/** Writes NAME.pem, a self-signed certificate for `holder`, and gives it with its key. */
export function certify(box, name, holder) {
  const [key, cert] = [`${name}.key`, `${name}.pem`];
  const request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test";
  const rest = ["-addext", `subjectAltName=${holder}`, "-keyout", key, "-out", cert];
  assertStatus(box.spawn("openssl", [...request.split(" "), ...rest]), 0);
  return { key: box.read(key), cert: box.read(cert) };
}
