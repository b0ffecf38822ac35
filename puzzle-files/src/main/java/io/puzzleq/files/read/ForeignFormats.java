package io.puzzleq.files.read;

import io.puzzleq.files.input.InputException;
import java.util.List;

/** Recognises the formats that puzzleq doesn't read, so that their error can say what to do. */
final class ForeignFormats {
    private static final String WITH_ITK = "convert it with SimpleITK: WriteImage(ReadImage(file), \"scan.mha\")";
    private static final String WITH_FIJI = "open it in Fiji, and save it as TIFF";

    private record Format(int offset, String magic, String name, String advice) {}

    private static final List<Format> FORMATS = List.of(
            new Format(0, "# vtk DataFile", "VTK", WITH_ITK),
            new Format(0, "<VTKFile", "VTK XML", "open it in ParaView, and save it as MetaImage"),
            new Format(22, "<VTKFile", "VTK XML", "open it in ParaView, and save it as MetaImage"),
            new Format(344, "n+1\0", "NIfTI", WITH_ITK),
            new Format(344, "ni1\0", "NIfTI", WITH_ITK),
            new Format(
                    4,
                    "n+2\0",
                    "NIfTI",
                    "convert it with NiBabel: numpy.save(\"scan.npy\", nibabel.load(file).get_fdata().T)"),
            new Format(0, "MATLAB 7.3", "MATLAB", withNumPy("h5py.File(file)[name]")),
            new Format(0, "MATLAB 5.0", "MATLAB", withNumPy("scipy.io.loadmat(file)[name]")),
            new Format(0, "\u0089HDF", "HDF5", withNumPy("h5py.File(file)[name]")),
            new Format(0, "CDF\1", "NetCDF", withNumPy("xarray.open_dataset(file)[name]")),
            new Format(0, "CDF\2", "NetCDF", withNumPy("xarray.open_dataset(file)[name]")),
            new Format(128, "DICM\2\0", "DICOM", WITH_FIJI),
            new Format(208, "MAP D", "MRC", withNumPy("mrcfile.read(file)")),
            new Format(0, "# AmiraMesh", "Amira", WITH_FIJI),
            new Format(0, "# Avizo", "Avizo", WITH_FIJI),
            new Format(0, "ZISRAWFILE", "CZI", WITH_FIJI),
            new Format(
                    0,
                    "\u00FF\u00D8\u00FF",
                    "JPEG",
                    "save it as PNG, and give a threshold, because JPEG blurs the values"),
            new Format(
                    0,
                    "\u00D0\u00CF\u0011\u00E0",
                    "Microsoft compound",
                    "save a spreadsheet as CSV, or a scan as TIFF"),
            new Format(4, "1AY&SY", "bzip2", "unpack it with bunzip2"),
            new Format(0, "\u00FD7zXZ", "xz", "unpack it with unxz"),
            new Format(0, "(\u00B5/\u00FD", "Zstandard", "unpack it with unzstd"));

    private ForeignFormats() {}

    private static String withNumPy(String array) {
        return "convert it in Python: numpy.save(\"scan.npy\", " + array + ")";
    }

    static void refuseIfKnown(String name, String head) throws InputException {
        for (Format format : FORMATS) {
            if (head.startsWith(format.magic, format.offset)) {
                throw new InputException(name + ": puzzleq doesn't read " + format.name + " files; " + format.advice);
            }
        }
    }
}
