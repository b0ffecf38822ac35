package io.puzzleq.files.read.image;

import io.puzzleq.jobs.error.ErrorCode;
import io.puzzleq.jobs.error.InvalidJobException;
import java.io.EOFException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import javax.imageio.stream.ImageInputStream;

/**
 * The pages of a TIFF that were saved as one array. The decoder knows only pages, while ImageJ, OME and tifffile describe their
 * axes in a text.
 *
 * @param axes the sides above 1 that the description gives, apart from those within a page
 */
record TiffSeries(List<TiffPage> pages, List<Long> axes, Writer writer) {
    enum Writer {
        TIFFFILE,
        OME,
        IMAGEJ_OR_OTHER
    }

    private static final Pattern SHAPE = Pattern.compile("\"shape\": \\[([\\d, ]{1,99})]");
    private static final String TRUNCATED = "\"truncated\": true";
    private static final Pattern NUMBER = Pattern.compile("(\\d{1,9})");
    private static final Pattern IMAGEJ_AXIS = Pattern.compile("\n(?:channels|slices|frames)=(\\d{1,9})");
    private static final Pattern IMAGEJ_COUNT = Pattern.compile("\nimages=(\\d{1,9})");
    private static final Pattern OME_IMAGE = Pattern.compile("<(?:\\w+:)?Pixels\\s[^>]*>");
    private static final Pattern OME_AXIS = Pattern.compile("\\sSize[CZT]=\"(\\d{1,9})");
    private static final Pattern OME_AXIS_OF_COLOURS = Pattern.compile("\\sSize[ZT]=\"(\\d{1,9})");

    /** A single slice may have this much after its values, such as its tags. */
    private static final int MAX_TRAILER_BYTES = 4096;

    static List<TiffSeries> of(List<TiffPage> pages) {
        TiffPage first = pages.get(0);
        List<TiffSeries> found = SHAPE.matcher(first.description()).find() ? ofTifffile(pages) : ofOme(pages);
        // Slices that were written one by one each have a description of their own.
        if (found.size() == pages.size()
                && pages.size() > 1
                && pages.stream().noneMatch(page -> page.description().contains(TRUNCATED))
                && found.stream()
                        .allMatch(series -> series.pages.get(0).rows() == first.rows()
                                && series.pages.get(0).cols() == first.cols())) {
            return List.of(new TiffSeries(pages, List.of(), Writer.IMAGEJ_OR_OTHER));
        }
        if (!found.isEmpty()) {
            return found;
        }
        List<Long> axes = sidesOverOne(IMAGEJ_AXIS, first.description());
        return List.of(new TiffSeries(
                pages,
                axes.isEmpty() ? sidesOverOne(IMAGEJ_COUNT, first.description()) : axes,
                Writer.IMAGEJ_OR_OTHER));
    }

    /** Each array's first page has its shape. Some programs copy it to the array's other pages. */
    private static List<TiffSeries> ofTifffile(List<TiffPage> pages) {
        List<TiffSeries> found = new ArrayList<>();
        for (int start = 0, end; start < pages.size(); start = end) {
            TiffPage page = pages.get(start);
            List<Long> axes = tifffileAxes(page);
            end = page.description().contains(TRUNCATED)
                    ? start + 1
                    : (int) Math.min(pages.size(), start + product(axes));
            while (end < pages.size()
                    && !SHAPE.matcher(pages.get(end).description()).find()) {
                end++;
            }
            found.add(new TiffSeries(pages.subList(start, end), axes, Writer.TIFFFILE));
        }
        return found;
    }

    private static List<Long> tifffileAxes(TiffPage page) {
        Matcher shape = SHAPE.matcher(page.description());
        List<Long> sides = shape.find() ? sidesOverOne(NUMBER, shape.group(1)) : List.of();
        long inPage = LongStream.of(page.rows(), page.cols(), page.samples())
                .filter(side -> side > 1)
                .count();
        return sides.subList(0, (int) Math.max(0, sides.size() - inPage));
    }

    /** The first page describes all images. If they don't add up to the pages, the others are in other files. */
    private static List<TiffSeries> ofOme(List<TiffPage> pages) {
        Pattern axis = pages.get(0).samples() > 1 ? OME_AXIS_OF_COLOURS : OME_AXIS;
        List<List<Long>> images = OME_IMAGE
                .matcher(pages.get(0).description())
                .results()
                .map(image -> sidesOverOne(axis, image.group()))
                .toList();
        if (images.stream().mapToDouble(TiffSeries::product).sum() != pages.size()) {
            return images.stream()
                    .limit(1)
                    .map(axes -> new TiffSeries(pages, axes, Writer.OME))
                    .toList();
        }
        List<TiffSeries> found = new ArrayList<>();
        int start = 0;
        for (List<Long> axes : images) {
            int end = start + (int) product(axes);
            found.add(new TiffSeries(pages.subList(start, end), axes, Writer.OME));
            start = end;
        }
        return found;
    }

    private static List<Long> sidesOverOne(Pattern side, String text) {
        return side.matcher(text)
                .results()
                .map(found -> Long.valueOf(found.group(1)))
                .filter(length -> length > 1)
                .toList();
    }

    private static double product(List<Long> sides) {
        return sides.stream().mapToDouble(Long::doubleValue).reduce(1, (a, b) -> a * b);
    }

    /**
     * Counts the slices. Past 4 GiB, ImageJ and tifffile write one page, and the values of all slices after it. A slice that was
     * copied out of a stack may keep the stack's description too, so the file's length decides.
     */
    long slices(ImageInputStream in) throws IOException {
        TiffPage page = pages.get(0);
        long start = page.startOfPlainValues();
        if (pages.size() > 1 || product(axes) == 1 || start < 0 || writer == Writer.OME) {
            return pages.size();
        }
        double sliceBytes = (double) page.rows() * page.cols() * page.type().bytes();
        if (TiffPage.hasBytes(in, (long) Math.min(1L << 50, start + product(axes) * sliceBytes))) {
            return (long) product(axes);
        }
        if (TiffPage.hasBytes(in, (long) Math.min(1L << 50, start + 2 * sliceBytes + MAX_TRAILER_BYTES))) {
            throw new EOFException();
        }
        return 1;
    }

    /** Throws {@link InvalidJobException} if the slices are not the boards, or the layers, that were saved. */
    void checkLayout(long slices, boolean layered) {
        TiffPage page = pages.get(0);
        String fault = null;
        if (page.depth() > 1) {
            fault = "the TIFF holds all its slices in one page; save each slice as a page, or the array as .npy";
        } else if (layered && axes.size() > 1 && product(axes) == slices) {
            fault = "the TIFF's pages are " + axes.stream().map(String::valueOf).collect(Collectors.joining("x"))
                    + " slices, channels or times; save each volume as its own file, or all as a .npy array of four axes";
        } else if (layered && writer == Writer.TIFFFILE && slices == 1 && page.samples() > 1) {
            fault = "an axis of " + page.samples()
                    + " was saved as colours; give tifffile photometric='minisblack', or save .npy";
        }
        if (fault != null) {
            throw new InvalidJobException(ErrorCode.BAD_GRID, fault);
        }
    }
}
