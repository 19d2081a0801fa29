#!/bin/sh
# Starts geoloop with the libraries beside this file, the C library and its loader among them.
self=$(readlink -f -- "$0") || exit 3
home=${self%/*}
if [ ! -x "$home/libexec/geoloop" ]; then
    echo "geoloop: $self needs the folders that came with it. Move them together, or make a link to it." >&2
    exit 3
fi

# The system's list comes first, since it is kept up to date and holds an employer's own authority.
for list in /etc/ssl/certs/ca-certificates.crt /etc/pki/tls/certs/ca-bundle.crt \
    /etc/ssl/ca-bundle.pem /etc/ssl/cert.pem "$home/share/certificates.pem"; do
    [ -s "$list" ] && break
done
export SSL_CERT_FILE="${SSL_CERT_FILE:-$list}" GCONV_PATH="$home/lib/gconv"

# `geoloop schedule` writes down the name that it was started by, which must be this file's.
exec "$home/libexec/geoloop" --argv0 "$self" --library-path "\$ORIGIN/../lib" \
    "$home/libexec/program" "$@"
