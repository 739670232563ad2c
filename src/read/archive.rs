//! Unpacks a zip or tar file into memory. Nothing is written to disk, so a member's name can lead nowhere.

use std::io::{self, BufRead, BufReader, ErrorKind, Read, Seek};

use flate2::bufread::MultiGzDecoder;
use indexmap::IndexMap;
use zip::ZipArchive;
use zip::result::ZipError;

use super::decode::GZIP;
use super::formats::limits;
use super::formats::warnings::cut_short_error;
use crate::model::Error;

/// How a zip file starts.
pub const ZIP: &[u8] = b"PK";

/// What each member costs of the limit besides its content, as its header does in a tar file.
const HEADER_BYTES: u64 = 512;

/// The bytes of an archive, on disk or in another archive.
pub trait Stream: Read + Seek {}

impl<T: Read + Seek> Stream for T {}

/// What an archive holds under one name.
pub enum Member {
    /// Empty if it was not wanted.
    File(Vec<u8>),
    Folder,
    /// A link or a device.
    Other,
    Unreadable(Error),
}

/// Why the rest of an archive was not unpacked.
pub enum Fault {
    TooLarge,
    Damaged(Error),
}

/// An archive's content, as far as it could be read.
pub struct Archive {
    /// By path, with `/` between the parts. Of two with one path the later counts, as when unpacking.
    pub members: IndexMap<String, Member>,
    pub fault: Option<Fault>,
    /// How much of [`limits::ARCHIVE_BYTES`] is used, with this archive.
    pub used: u64,
}

impl Archive {
    /// Unpacks the files whose paths are wanted. Earlier archives of the run have `used` some of the limit.
    pub fn unpack(stream: &mut dyn Stream, used: u64, is_wanted: &dyn Fn(&str) -> bool) -> Self {
        let mut archive = Self { members: IndexMap::new(), fault: None, used };
        let mut stream = BufReader::new(stream);
        let outcome = match stream.fill_buf() {
            Ok([]) => Err(ErrorKind::UnexpectedEof.into()),
            Ok(start) if start.starts_with(ZIP) => archive.unzip(stream, is_wanted),
            Ok(start) if start.starts_with(&GZIP) => {
                archive.untar(&mut MultiGzDecoder::new(stream), is_wanted)
            }
            Ok(_) => archive.untar(&mut stream, is_wanted),
            Err(cause) => Err(cause),
        };
        archive.fault = match outcome {
            _ if archive.used > limits::ARCHIVE_BYTES => Some(Fault::TooLarge),
            outcome => outcome.err().map(|cause| Fault::Damaged(explain(&cause))),
        };
        archive
    }

    /// One byte more than is left of the limit, so that reading it all shows the limit to be passed.
    fn room(&self) -> u64 {
        (limits::ARCHIVE_BYTES + 1).saturating_sub(self.used)
    }

    fn unzip(&mut self, stream: impl Read + Seek, is_wanted: &dyn Fn(&str) -> bool) -> io::Result<()> {
        let mut zip = ZipArchive::new(stream)?;
        self.used += HEADER_BYTES * zip.len() as u64;
        for at in 0..zip.len() {
            if self.room() == 0 {
                break;
            }
            let listed = zip.by_index_data(at)?;
            let path = normalised(&listed.name()?);
            let member = match () {
                () if listed.is_dir() => Member::Folder,
                () if listed.is_symlink() => Member::Other,
                () if !is_wanted(&path) => Member::File(Vec::new()),
                () => self.inflate(zip.by_index(at)),
            };
            self.members.insert(path, member);
        }
        Ok(())
    }

    fn inflate(&mut self, file: Result<impl Read, ZipError>) -> Member {
        let mut bytes = Vec::new();
        let outcome = file.and_then(|file| Ok(file.take(self.room()).read_to_end(&mut bytes)?));
        self.used += bytes.len() as u64;
        match outcome {
            Ok(_) => Member::File(shrunk(bytes)),
            Err(ZipError::UnsupportedArchive(_) | ZipError::CompressionMethodNotSupported(_)) => {
                let error = Error::new("it is encrypted, or compressed by a method other than Deflate");
                Member::Unreadable(error.hint("Unpack the archive, and give its folder."))
            }
            Err(cause) => Member::Unreadable(explain(&cause.into())),
        }
    }

    /// A tar file has no index, so what is not wanted must be decompressed too, and counts.
    fn untar(&mut self, stream: &mut dyn Read, is_wanted: &dyn Fn(&str) -> bool) -> io::Result<()> {
        let room = self.room();
        let mut stream = stream.take(room);
        let outcome = self.add_entries(tar::Archive::new(&mut stream), is_wanted);
        // gzip's checksum follows tar's closing blocks.
        let outcome = outcome.and_then(|()| io::copy(&mut stream, &mut io::sink()));
        self.used += room - stream.limit();
        outcome.map(drop)
    }

    fn add_entries(
        &mut self,
        mut tar: tar::Archive<impl Read>,
        is_wanted: &dyn Fn(&str) -> bool,
    ) -> io::Result<()> {
        for entry in tar.entries()? {
            let mut entry = entry?;
            let path = normalised(&String::from_utf8_lossy(&entry.path_bytes()));
            let member = match entry.header().entry_type() {
                kind if kind.is_dir() => Member::Folder,
                kind if kind.is_pax_global_extensions() => continue,
                kind if !kind.is_file() => Member::Other,
                _ if !is_wanted(&path) => Member::File(Vec::new()),
                _ => {
                    let mut bytes = Vec::new();
                    if (entry.read_to_end(&mut bytes)? as u64) < entry.size() {
                        return Err(ErrorKind::UnexpectedEof.into());
                    }
                    Member::File(shrunk(bytes))
                }
            };
            self.members.insert(path, member);
        }
        Ok(())
    }
}

/// The size that an archive states is not trusted, so the buffer grew by doubling.
fn shrunk(mut bytes: Vec<u8>) -> Vec<u8> {
    bytes.shrink_to_fit();
    bytes
}

/// Some of Windows's tools write backslashes.
fn normalised(path: &str) -> String {
    Vec::from_iter(path.split(['/', '\\']).filter(|part| !matches!(*part, "" | "." | ".."))).join("/")
}

fn explain(cause: &io::Error) -> Error {
    match cause.kind() {
        ErrorKind::UnexpectedEof => cut_short_error(),
        _ => Error::new("the archive is damaged or cut short").hint("Download or pack it again."),
    }
}
