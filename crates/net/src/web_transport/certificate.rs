//! The certificate that a server shows browsers.
//!
//! A page can pin a server only by its certificate's hash, and such a certificate must last under
//! two weeks. So each week has its own, which anyone can work out from the link. It needs no
//! signature: the hash vouches for the key in it, and TLS has the server prove that key. A link
//! thus outlives every certificate, and the page fetches nothing in order to connect.

use jiff::{SignedDuration, Timestamp};
use p256::elliptic_curve::sec1::ToSec1Point;
use sha2::{Digest, Sha256};
use wingmate_protocol::{BrowserKey, Fingerprint};
use yasna::models::ObjectIdentifier;
use yasna::tags::TAG_UTCTIME;
use yasna::{DERWriter, Tag};

const WEEK: SignedDuration = SignedDuration::from_hours(7 * 24);
/// Each is valid for this long before its week and after it, since clocks differ.
const MARGIN: SignedDuration = SignedDuration::from_hours(3 * 24);

const ECDSA_WITH_SHA256: &[u64] = &[1, 2, 840, 10045, 4, 3, 2];
const EC_PUBLIC_KEY: &[u64] = &[1, 2, 840, 10045, 2, 1];
const P256: &[u64] = &[1, 2, 840, 10045, 3, 1, 7];
const COMMON_NAME: &[u64] = &[2, 5, 4, 3];
const BASIC_CONSTRAINTS: &[u64] = &[2, 5, 29, 19];
/// An ECDSA signature in form only: r and s are both 1.
const NO_SIGNATURE: &[u8] = &[0x30, 6, 2, 1, 1, 2, 1, 1];

/// Those of one server.
#[derive(Debug)]
pub struct Certificates {
    /// Uncompressed.
    public_key: Vec<u8>,
    /// Their serial number, so that a link with any part changed pins nothing.
    fingerprint: Fingerprint,
}

impl Certificates {
    /// `None` if the key is no point of the curve.
    pub fn of(key: BrowserKey, fingerprint: Fingerprint) -> Option<Certificates> {
        let key = p256::PublicKey::from_sec1_bytes(&key.to_bytes()).ok()?;
        Some(Certificates { public_key: key.to_sec1_point(false).as_bytes().into(), fingerprint })
    }

    /// The one to show at `now`, in DER. Its bytes must never change, or no page would connect.
    pub fn at(&self, now: Timestamp) -> Vec<u8> {
        let week = now.as_second() - now.as_second().rem_euclid(WEEK.as_secs());
        let validity = [week - MARGIN.as_secs(), week + (WEEK + MARGIN).as_secs()];
        yasna::construct_der(|certificate| {
            certificate.write_sequence(|certificate| {
                self.write_signed_part(certificate.next(), validity);
                write_algorithm(certificate.next(), &[ECDSA_WITH_SHA256]);
                certificate.next().write_bitvec_bytes(NO_SIGNATURE, 8 * NO_SIGNATURE.len());
            });
        })
    }

    /// The SHA-256 of each that the server may be showing, if its clock is within days of `now`.
    pub fn hashes_around(&self, now: Timestamp) -> Vec<Vec<u8>> {
        let times = [-WEEK, SignedDuration::ZERO, WEEK].into_iter();
        let times = times.filter_map(|offset| now.checked_add(offset).ok());
        times.map(|time| Sha256::digest(self.at(time)).to_vec()).collect()
    }

    /// RFC 5280's `TBSCertificate`.
    fn write_signed_part(&self, writer: DERWriter, validity: [i64; 2]) {
        writer.write_sequence(|fields| {
            fields.next().write_tagged(Tag::context(0), |version| version.write_u8(2));
            fields.next().write_bigint_bytes(&self.fingerprint.to_bytes(), true);
            write_algorithm(fields.next(), &[ECDSA_WITH_SHA256]);
            write_name(fields.next(), "Wingmate link");
            fields.next().write_sequence(|times| {
                validity.into_iter().for_each(|second| write_time(times.next(), second));
            });
            write_name(fields.next(), "Wingmate server");
            fields.next().write_sequence(|key| {
                write_algorithm(key.next(), &[EC_PUBLIC_KEY, P256]);
                key.next().write_bitvec_bytes(&self.public_key, 8 * self.public_key.len());
            });
            fields.next().write_tagged(Tag::context(3), write_extensions);
        });
    }
}

fn write_algorithm(writer: DERWriter, identifiers: &[&[u64]]) {
    writer.write_sequence(|algorithm| {
        for identifier in identifiers {
            algorithm.next().write_oid(&ObjectIdentifier::from_slice(identifier));
        }
    });
}

fn write_name(writer: DERWriter, name: &str) {
    writer.write_sequence(|names| {
        names.next().write_set(|set| {
            set.next().write_sequence(|attribute| {
                attribute.next().write_oid(&ObjectIdentifier::from_slice(COMMON_NAME));
                attribute.next().write_utf8_string(name);
            });
        });
    });
}

/// Chromium reads no certificate without any. This one says that it is no authority's.
fn write_extensions(writer: DERWriter) {
    writer.write_sequence(|extensions| {
        extensions.next().write_sequence(|extension| {
            extension.next().write_oid(&ObjectIdentifier::from_slice(BASIC_CONSTRAINTS));
            extension.next().write_bytes(&yasna::construct_der(|it| it.write_sequence(|_| ())));
        });
    });
}

fn write_time(writer: DERWriter, second: i64) {
    let text = Timestamp::from_second(second).unwrap_or_default().strftime("%y%m%d%H%M%SZ");
    writer.write_tagged_implicit(TAG_UTCTIME, |time| time.write_bytes(text.to_string().as_bytes()));
}

#[cfg(test)]
mod tests {
    use super::*;

    fn certificates(fingerprint: &[u8]) -> Certificates {
        let key = p256::SecretKey::from_slice(&[7; 32]).unwrap().public_key().to_sec1_point(true);
        let key = BrowserKey::from_bytes(key.as_bytes().try_into().unwrap());
        Certificates::of(key, Fingerprint::of(fingerprint)).unwrap()
    }

    #[test]
    fn a_link_pins_what_its_server_shows_for_years_though_the_clocks_differ_by_days() {
        let (ours, others) = (certificates(b"ours"), certificates(b"other"));
        let mut shown = std::collections::HashSet::new();
        for hours in (0..3 * 365 * 24).step_by(29) {
            let now = "2027-01-01T00:00Z".parse::<Timestamp>().unwrap()
                + SignedDuration::from_hours(hours);
            let hash = Sha256::digest(ours.at(now)).to_vec();
            for skew in [-MARGIN, MARGIN] {
                assert!(ours.hashes_around(now + skew).contains(&hash), "{now}");
            }
            assert!(!others.hashes_around(now).contains(&hash));
            shown.insert(hash);
        }
        assert_eq!(shown.len(), 157);
    }

    #[test]
    fn a_certificate_lasts_thirteen_days_and_has_these_bytes() {
        let der = certificates(b"ours").at("2027-01-02T12:00Z".parse().unwrap());
        assert!(String::from_utf8_lossy(&der).contains("261228000000Z\x17\r270110000000Z"));
        assert_eq!(
            format!("{:x}", Sha256::digest(der)),
            "03425b6519f1861232e5d7ad915d1b34bd39d34f2fbb1e1cf20bb2f1ebd1b6f1"
        );
    }

    #[test]
    fn a_key_that_is_not_on_the_curve_has_none() {
        assert!(Certificates::of(BrowserKey::from_bytes([9; 33]), Fingerprint::of(b"")).is_none());
    }
}
