"""Saves one volume in many ways, with the libraries that laboratories use. Run it in this folder.

Each file's name ends with the threshold above which its cells are those of `cells.npy`.
"""

import nrrd
import numpy as np
import SimpleITK as itk
import tifffile

cells = np.random.default_rng(1).random((5, 6, 70)) < 0.4
np.save("cells.npy", cells)


def values(dtype, low, high):
    return np.where(cells, high, low).astype(dtype)


def tiff(name, array, **options):
    tifffile.imwrite(f"{name}.tif", array, **{"photometric": "minisblack", "compression": "zlib", **options})


tiff("bool_0", cells, photometric="miniswhite", compression=None)
tiff("white-is-zero_10", values("u1", 10, 200), photometric="miniswhite", compression="packbits")
tiff("big-endian_-5", values(">i2", -300, 7), byteorder=">", predictor=True, compression="lzw")
tiff("tiles_40000", values("u2", 40000, 40001), tile=(16, 16))
tiff("int32_-1", values("i4", -2_000_000_000, 0), predictor=True)
tiff("uint32_3000000000", values("u4", 3_000_000_000, 3_000_000_001), bigtiff=True)
tiff("float16_0.1", values("f2", 0.1, 2))
tiff("float32_1000.2", values("f4", 1000.2, 1000.3))
tiff("float32-predictor_-2", values("f4", -3, -1), predictor=True)
tiff("float64_5", values("f8", 5, 5.000001))
tiff("twelve-bits_4000", values("u2", 4000, 4001), bitspersample=12, compression=None)
tiff("one-header_256", values(">u2", 256, 257), imagej=True, truncate=True, compression=None, byteorder=">")
with tifffile.TiffWriter("thumbnail_0.tif") as file:
    file.write(values("u1", 0, 255), photometric="minisblack", compression="zlib", metadata=None)
    file.write(np.ones((2, 2), "u1"), subfiletype=1, metadata=None)
with tifffile.TiffWriter("one-by-one_0.tif") as file:
    for layer in cells:
        file.write(layer.astype("u1"), compression="zlib")
with tifffile.TiffWriter("twice-ome_0.tif", ome=True) as file:
    for _ in range(2):
        file.write(values("u1", 0, 1), photometric="minisblack", compression="zlib", metadata={"axes": "ZYX"})
itk.WriteImage(itk.GetImageFromArray(values("i2", -1000, 40)), "itk_-1000.mha", useCompression=True)
itk.WriteImage(itk.GetImageFromArray(values("f4", 0.2, 0.3)), "itk-apart_0.2.mhd", useCompression=True)
itk.WriteImage(itk.GetImageFromArray(values("u2", 7, 60000)), "itk_7.nrrd", useCompression=True)
nrrd.write("big-endian_1.nhdr", values(">u4", 1, 2), index_order="C")
np.savez("twice-stored_0.npz", a=cells, spacing=1.5, b=np.asfortranarray(values("u1", 0, 255)))
nrrd.write("text_0.2.nrrd", values("f4", 0.2, 1), {"encoding": "ascii"}, index_order="C")
with tifffile.TiffWriter("twice-one-header_0.tif") as file:
    for _ in range(2):
        file.write(values("u1", 0, 1), photometric="minisblack", truncate=True)
tiff("blank", np.zeros((1024, 1024), "u1"))
