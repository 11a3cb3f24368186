//! What macOS or iOS asks of a library or a program before it will load it.

use std::path::Path;

use anyhow::{Result, ensure};
use object::read::macho::{CodeDirectory, FatArch, LoadCommandVariant, MachOFatFile32, MachOFile64};
use object::{Architecture, BigEndian, Endianness, macho};
use sha2::{Digest, Sha256};

use crate::shell;

/// The two halves of a universal file.
pub fn slices(bytes: &[u8]) -> Result<Vec<&[u8]>> {
    let arches = MachOFatFile32::parse(bytes)?.arches();
    let cpus: Vec<_> = arches.iter().map(FatArch::architecture).collect();
    ensure!(cpus == [Architecture::X86_64, Architecture::Aarch64], "the universal file is for {cpus:?}");
    arches.iter().map(|arch| Ok(arch.data(bytes)?)).collect()
}

pub fn check_loadable(slice: &[u8], library: Option<&Path>) -> Result<()> {
    let file = MachOFile64::<Endianness>::parse(slice)?;
    let endian = file.endian();
    let (mut install_name, mut signed) = (None, false);
    let mut commands = file.macho_load_commands()?;
    while let Some(command) = commands.next()? {
        match command.variant()? {
            LoadCommandVariant::IdDylib(id) => {
                install_name = Some(str::from_utf8(command.string(endian, id.dylib.name)?)?);
            }
            LoadCommandVariant::LinkeditData(data) if command.cmd() == macho::LC_CODE_SIGNATURE => {
                let mut blobs = data.code_signature(endian, slice)?.blobs();
                while let Some(blob) = blobs.next()? {
                    if let Some(directory) = blob.code_directory()? {
                        check_signature(&directory, &slice[..data.dataoff.get(endian) as usize])?;
                        signed = true;
                    }
                }
            }
            _ => {}
        }
    }
    ensure!(signed, "it is not signed");
    let Some(path) = library else { return Ok(()) };
    let wanted = format!("@rpath/{}", shell::file_name(path)?);
    ensure!(install_name == Some(&wanted), "its install name is {install_name:?}, not {wanted}");
    Ok(())
}

/// An ad-hoc signature is a hash of each page that comes before it.
fn check_signature(directory: &CodeDirectory, code: &[u8]) -> Result<()> {
    let header = directory.header();
    ensure!(header.flags.get(BigEndian).contains(macho::CS_ADHOC), "its signature is not ad hoc");
    ensure!(directory.code_limit() == code.len() as u64, "its signature does not cover it all");
    for (index, page) in (0..).zip(code.chunks(1 << header.page_size)) {
        ensure!(directory.code_hash(index)? == &Sha256::digest(page)[..], "page {index} changed after it was signed");
    }
    Ok(())
}
