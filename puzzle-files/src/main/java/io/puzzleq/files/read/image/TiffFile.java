package io.puzzleq.files.read.image;

import com.twelvemonkeys.imageio.plugins.tiff.TIFFImageReaderSpi;
import com.twelvemonkeys.imageio.util.IIOUtil;
import io.puzzleq.files.read.array.ArrayFile;
import io.puzzleq.files.read.array.ArrayInput;
import io.puzzleq.files.read.array.StoredArray;
import io.puzzleq.files.read.array.ValueSink;
import io.puzzleq.files.read.array.ValueStream;
import io.puzzleq.jobs.error.ErrorCode;
import io.puzzleq.jobs.error.InvalidJobException;
import io.puzzleq.jobs.options.ReadOptions;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a TIFF or a BigTIFF, by default by its stored values. Each slice is a board, or each series of slices is a volume. */
public final class TiffFile implements ArrayFile {
    public static final List<String> MAGICS = List.of("II*\0", "MM\0*", "II+\0", "MM\0+");

    private final ArrayInput input;
    private final ImageDecoder decoder;
    private @Nullable Iterator<TiffSeries> laterSeries;
    private List<TiffPage> pages = List.of();
    private long slices;
    private long nextSlice;
    private long boards;

    public TiffFile(ArrayInput input) throws IOException {
        this.input = input;
        decoder = new ImageDecoder(input, new TIFFImageReaderSpi().createReaderInstance(null));
    }

    @Override
    public @Nullable StoredArray next() throws IOException {
        if (nextSlice == slices && !decoder.guarded(this::beginSeries)) {
            return null;
        }
        long first = nextSlice;
        nextSlice = input.isLayered() ? slices : first + 1;
        TiffPage page = pageOf(first);
        String location = input.isLayered() || slices == 1 && boards == 0
                ? input.name()
                : input.name() + ": page " + (boards + 1);
        boards++;
        decoder.beginJob();
        return new StoredArray(
                input.name(),
                location,
                decoder.guarded(() -> input.sidesOfEach(input.name(), slices, page.rows(), page.cols())),
                first > 0,
                (layer, sink) -> decoder.guarded(() -> load(first + layer, page, sink)));
    }

    private boolean beginSeries() throws IOException {
        if (laterSeries == null) {
            laterSeries = TiffSeries.of(TiffPage.readAll(decoder.in)).iterator();
            // The decoder reads its own copy of the tags at its first call, from where the stream then stands.
            decoder.reader.getNumImages(true);
        }
        if (!laterSeries.hasNext()) {
            return false;
        }
        TiffSeries series = laterSeries.next();
        long count = series.slices(decoder.in);
        series.checkLayout(count, input.isLayered());
        pages = series.pages();
        slices = count;
        nextSlice = 0;
        return true;
    }

    private TiffPage pageOf(long slice) {
        return pages.get((int) Math.min(slice, pages.size() - 1));
    }

    private ValueSink.Layout load(long slice, TiffPage firstOfJob, ValueSink sink) throws IOException {
        TiffPage page = pageOf(slice);
        if (page.rows() != firstOfJob.rows() || page.cols() != firstOfJob.cols()) {
            throw new InvalidJobException(
                    ErrorCode.BAD_GRID,
                    "page " + (page.number() + 1) + " is " + page.rows() + "x" + page.cols() + ", page "
                            + (firstOfJob.number() + 1) + " is " + firstOfJob.rows() + "x" + firstOfJob.cols());
        }
        page.checkPixels();
        boolean asStored = page.looksAsStored()
                || page.samples() == 1 && input.options().find(ReadOptions.PIXELS) != ReadOptions.Pixels.SHOWN;
        if (slices == pages.size()) {
            return decoder.load(page.number(), asStored ? page.type() : null, sink);
        }
        if (!asStored) {
            throw new InvalidJobException(
                    ErrorCode.BAD_GRID, "a stack with one header can be read only by its stored values");
        }
        int cells = (int) (page.rows() * page.cols());
        decoder.in.seek(page.startOfPlainValues() + slice * cells * page.type().bytes());
        new ValueStream(IIOUtil.createStreamAdapter(decoder.in), page.type()).read(cells, sink);
        return ValueSink.Layout.inReadingOrder((int) page.cols());
    }

    @Override
    public void close() throws IOException {
        decoder.close();
    }
}
